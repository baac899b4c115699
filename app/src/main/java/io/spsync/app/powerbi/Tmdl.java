package io.spsync.app.powerbi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.app.powerbi.Entity.Field;
import io.spsync.app.powerbi.SemanticModel.Link;
import io.spsync.core.destination.DataType;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** Writes a semantic model in the Tabular Model Definition Language, where indentation is structure. */
final class Tmdl {
    private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

    private final StringBuilder text = new StringBuilder();

    private Tmdl() {}

    /** By their paths within the model's {@code definition} folder. */
    static Map<String, String> files(SemanticModel model, Connector connector, Queries queries) {
        Map<String, String> files = new LinkedHashMap<>();
        files.put("database.tmdl", "database\n\tcompatibilityLevel: 1567\n");
        files.put("model.tmdl", new Tmdl().model(model));
        files.put("expressions.tmdl", new Tmdl().parameters(connector));
        files.put("relationships.tmdl", new Tmdl().relationships(model));
        FileNames fileNames = new FileNames();
        for (Entity entity : model.entities) {
            files.put(
                    "tables/" + fileNames.take(entity.name()) + ".tmdl", new Tmdl().table(entity, queries.of(entity)));
        }
        return files;
    }

    private String model(SemanticModel model) {
        line(0, "model Model");
        line(1, "culture: en-US");
        line(1, "defaultPowerBIDataSourceVersion: powerBI_V3");
        line(1, "sourceQueryCulture: en-US");
        line(1, "dataAccessOptions");
        line(2, "legacyRedirects");
        line(2, "returnErrorValuesAsNull");
        // Power BI would add a hidden calendar for every date column of every table.
        start(0, "", "annotation __PBI_TimeIntelligenceEnabled = 0");
        text.append('\n');
        model.entities.forEach(entity -> line(0, "ref table " + name(entity.name())));
        return text.toString();
    }

    private String parameters(Connector connector) {
        connector.parameters().forEach((name, value) -> {
            start(
                    0,
                    "",
                    "expression " + name + " = " + M.text(value)
                            + " meta [IsParameterQuery=true, Type=\"Text\", IsParameterQueryRequired=true]");
            start(1, "", "annotation PBI_ResultType = Text");
        });
        return text.toString();
    }

    private String relationships(SemanticModel model) {
        for (Link link : model.links) {
            String from = name(link.many().name()) + "." + name(link.manyField());
            String to = name(link.one().name()) + "." + name(link.oneField());
            start(0, "", "relationship " + UUID.nameUUIDFromBytes((from + to).getBytes(UTF_8)));
            if (!link.active()) {
                line(1, "isActive: false");
            }
            if (link.bothWays()) {
                line(1, "crossFilteringBehavior: bothDirections");
            }
            line(1, "fromColumn: " + from);
            line(1, "toColumn: " + to);
        }
        return text.toString();
    }

    private String table(Entity entity, List<String> query) {
        start(0, entity.description(), "table " + name(entity.name()));
        // No relationship to it is active, so in a visual it would filter nothing.
        if (entity.table().role() == ModelTable.Role.PEOPLE && !entity.rolePlaying()) {
            line(1, "isHidden");
        }
        if (!entity.countMeasure().isEmpty()) {
            count(entity);
        }
        entity.fields().forEach(field -> column(entity, field));
        start(1, "", "partition " + name(entity.name()) + " = m");
        line(2, "mode: import");
        line(2, "source =");
        query.forEach(step -> line(4, step));
        start(1, "", "annotation PBI_ResultType = Table");
        return text.toString();
    }

    /** A library's folders are rows too, and only its files have a name. */
    private void count(Entity entity) {
        Optional<Field> ofFiles = entity.fields().stream()
                .filter(field -> field.column().origin().internalName().isEmpty()
                        && field.column().name().matches("file_(name|url|size)"))
                .findFirst();
        String table = quoted(entity.name());
        start(
                1,
                ofFiles.isPresent()
                        ? "How many live files there are, without folders."
                        : "How many live items there are.",
                "measure " + name(entity.countMeasure()) + " = "
                        + ofFiles.map(field -> "COUNTA(" + table + "[" + field.name() + "])")
                                .orElse("COUNTROWS(" + table + ")"));
        line(2, "formatString: #,0");
    }

    private void column(Entity entity, Field field) {
        ModelColumn column = field.column();
        start(
                1,
                field.personName()
                        ? column.origin().description() + " The person's or group's name."
                        : column.description(),
                "column " + name(field.name()));
        line(2, "dataType: " + FieldFormats.modelType(field));
        if (!field.personName() && (column.technical() || column.key())) {
            line(2, "isHidden");
        }
        FieldFormats.formatString(field).ifPresent(format -> line(2, "formatString: " + value(format)));
        FieldFormats.category(field).ifPresent(category -> line(2, "dataCategory: " + category));
        line(2, "summarizeBy: " + FieldFormats.summary(entity, field));
        line(2, "sourceColumn: " + value(field.name()));
        if (FieldFormats.type(field) == DataType.DATE) {
            start(2, "", "annotation UnderlyingDateTimeDataType = Date");
        }
    }

    /** Declares an object, after a blank line and its description. */
    private void start(int depth, String description, String declaration) {
        if (!text.isEmpty()) {
            text.append('\n');
        }
        BREAKS.splitAsStream(description)
                .map(String::strip)
                .filter(words -> !words.isEmpty())
                .forEach(words -> line(depth, "/// " + words));
        line(depth, declaration);
    }

    private void line(int depth, String content) {
        text.append("\t".repeat(depth)).append(content).append('\n');
    }

    private static String name(String name) {
        return name.matches("[A-Za-z]\\w*") ? name : quoted(name);
    }

    private static String quoted(String name) {
        return "'" + name.replace("'", "''") + "'";
    }

    private static String value(String value) {
        return value.contains("\"") || !value.equals(value.strip()) ? '"' + value.replace("\"", "\"\"") + '"' : value;
    }
}
