package io.spsync.app.powerbi;

import io.spsync.app.config.Config;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.engine.CopyModel;
import io.spsync.engine.ModelTable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Writes a Power BI project from the copy's catalog, without asking SharePoint.
 *
 * @param project the {@code .pbip} file to open
 */
public record PowerBiExport(Path project, List<String> warnings) {
    public static boolean supports(String kind) {
        return Connectors.supports(kind);
    }

    /** Fails, and writes nothing, if that would replace anything that a user has saved in the folder. */
    public static PowerBiExport write(Host host, Config config, Path folder) {
        Connectors.requireSupport(config.destinationKind().get().kind());
        try (OpenCopy copy = host.open(config).readCopy()) {
            CopyModel model = copy.model();
            Connector connector = Connectors.of(
                    copy.kind(), copy.settings(), copy.destination().location());
            Queries queries =
                    new Queries(model, connector, copy.kind().queryNames(copy.settings()), views(copy, model));
            SemanticModel semantic =
                    SemanticModel.of(model, connector.parameters().keySet());
            Path project = new ProjectFolder(folder, copy.replication().name())
                    .write(Tmdl.files(semantic, connector, queries));
            return new PowerBiExport(project, warnings(model));
        }
    }

    /** By table. A view follows later retypes and removed sites by itself, so it is read where there is one. */
    private static Map<String, String> views(OpenCopy copy, CopyModel model) {
        Map<String, String> views = new HashMap<>();
        for (ModelTable table : model.tables()) {
            String view =
                    table.role() == ModelTable.Role.ITEMS ? table.lists().get(0).view() : null;
            if (copy.replication().reportingViews()
                    && view != null
                    && copy.destination()
                            .describe(view)
                            .filter(stored -> SemanticModel.loaded(table).stream()
                                    .allMatch(column -> stored.columns().contains(column.name())))
                            .isPresent()) {
                views.put(table.name(), view);
            }
        }
        return views;
    }

    private static List<String> warnings(CopyModel model) {
        Stream<String> restricted = model.tables().stream()
                .filter(table -> table.restricted() && !table.isChild())
                .map(table -> table.name() + " has per-item permissions, which the project does not apply."
                        + " Whoever may open the report sees all its rows.");
        Stream<String> units = model.tables().stream()
                .filter(table -> !table.isChild())
                .flatMap(table -> table.unitWarnings().stream());
        return Stream.of(model.warnings().stream(), restricted, units)
                .flatMap(each -> each)
                .toList();
    }
}
