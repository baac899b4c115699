package io.spsync.app.powerbi;

import static java.util.Objects.requireNonNullElse;

import io.spsync.app.powerbi.Entity.Field;
import io.spsync.core.destination.DataType;
import io.spsync.engine.CatalogColumn.Format;
import io.spsync.engine.CatalogColumn.Origin;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.util.Locale;
import java.util.Optional;

/** How Power BI types, shows and adds up a field. */
final class FieldFormats {
    private static final int USUAL_PLACES = 2;
    private static final int MAX_PLACES = 15;

    private FieldFormats() {}

    static DataType type(Field field) {
        return field.personName() ? DataType.TEXT : field.column().type();
    }

    static String queryType(Field field) {
        return switch (type(field)) {
            case SHORT_TEXT, TEXT, GUID -> "type text";
            case INTEGER -> "Int64.Type";
            case FLOAT -> "type number";
            case DECIMAL -> "Currency.Type";
            case BOOLEAN -> "type logical";
            case DATE -> "type date";
            case TIMESTAMP -> "type datetime";
        };
    }

    static String modelType(Field field) {
        return switch (type(field)) {
            case SHORT_TEXT, TEXT, GUID -> "string";
            case INTEGER -> "int64";
            case FLOAT -> "double";
            case DECIMAL -> "decimal";
            case BOOLEAN -> "boolean";
            case DATE, TIMESTAMP -> "dateTime";
        };
    }

    static Optional<String> formatString(Field field) {
        Origin origin = field.column().origin();
        Integer places = origin.places();
        int shown = Math.max(0, Math.min(MAX_PLACES, requireNonNullElse(places, USUAL_PLACES)));
        String decimals = shown == 0 ? "" : "." + "0".repeat(shown);
        return Optional.ofNullable(
                switch (type(field)) {
                    case SHORT_TEXT, TEXT, GUID, BOOLEAN -> null;
                    case INTEGER -> isAmount(field.column()) ? "#,0" : "0";
                    case DATE -> "Short Date";
                    case TIMESTAMP -> "General Date";
                    case DECIMAL -> currency("#,0" + decimals, origin.locale());
                    // The stored 0.25 is a fraction, which this format shows as 25%.
                    case FLOAT ->
                        origin.format() == Format.PERCENT
                                ? "0" + decimals + "%"
                                : places == null ? null : "#,0" + decimals;
                });
    }

    /** Only a list's own table is added up: its history and its role-playing copies would count an item again. */
    static String summary(Entity entity, Field field) {
        if (entity.rolePlaying()
                || entity.table().role() != ModelTable.Role.ITEMS
                || field.personName()
                || field.column().mixedUnits()
                || !isAmount(field.column())) {
            return "none";
        }
        return field.column().origin().format() == Format.PERCENT ? "average" : "sum";
    }

    static Optional<String> category(Field field) {
        ModelColumn column = field.column();
        if (column.origin().mask() != null) {
            return Optional.empty();
        }
        boolean address =
                column.origin().internalName().isEmpty() && column.name().matches("(file_|site_)?url");
        return Optional.ofNullable(
                switch (address ? "url" : column.origin().part()) {
                    case "url" -> "WebUrl";
                    case "lat" -> "Latitude";
                    case "lng" -> "Longitude";
                    default -> null;
                });
    }

    private static boolean isAmount(ModelColumn column) {
        return column.type() == DataType.INTEGER
                ? column.name().equals("file_size")
                : (column.type() == DataType.FLOAT || column.type() == DataType.DECIMAL)
                        && column.origin().part().equals("value");
    }

    /** Without a symbol where the locale names no country, since a wrong one would be worse. */
    private static String currency(String number, String languageTag) {
        if (!(NumberFormat.getCurrencyInstance(Locale.forLanguageTag(languageTag)) instanceof DecimalFormat local)
                || local.getCurrency().getDefaultFractionDigits() < 0) {
            return number;
        }
        String amount = literal(local.getPositivePrefix()) + number + literal(local.getPositiveSuffix());
        return amount + ";-" + amount;
    }

    private static String literal(String text) {
        return text.replaceAll("\\p{Cf}", "").replaceAll("\\p{Z}", " ").replaceAll("(?s).", "\\\\$0");
    }
}
