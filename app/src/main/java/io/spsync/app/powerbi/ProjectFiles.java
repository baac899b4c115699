package io.spsync.app.powerbi;

import java.util.Map;

/** The JSON files that make a TMDL model a project, with a report of one empty page. */
final class ProjectFiles {
    private static final String SCHEMAS = "https://developer.microsoft.com/json-schemas/fabric/";

    private ProjectFiles() {}

    /**
     * By their paths within the project's folder.
     *
     * @param name from {@link FileNames}, so that JSON need not escape it
     */
    static Map<String, String> of(String name) {
        String report = name + ".Report/definition";
        return Map.of(
                name + ".pbip",
                json(
                        "pbip/pbipProperties/1.0.0",
                        "\"version\": \"1.0\"",
                        "\"artifacts\": [{\"report\": {\"path\": \"" + name + ".Report\"}}]"),
                name + ".SemanticModel/definition.pbism",
                json("item/semanticModel/definitionProperties/1.0.0", "\"version\": \"4.0\"", "\"settings\": {}"),
                report + ".pbir",
                json(
                        "item/report/definitionProperties/2.0.0",
                        "\"version\": \"4.0\"",
                        "\"datasetReference\": {\"byPath\": {\"path\": \"../" + name + ".SemanticModel\"}}"),
                report + "/version.json",
                json("item/report/definition/versionMetadata/1.0.0", "\"version\": \"2.0.0\""),
                report + "/report.json",
                json(
                        "item/report/definition/report/1.0.0",
                        "\"themeCollection\": {}",
                        "\"layoutOptimization\": \"None\""),
                report + "/pages/pages.json",
                json(
                        "item/report/definition/pagesMetadata/1.0.0",
                        "\"pageOrder\": [\"page1\"]",
                        "\"activePageName\": \"page1\""),
                report + "/pages/page1/page.json",
                json(
                        "item/report/definition/page/1.0.0",
                        "\"name\": \"page1\"",
                        "\"displayName\": \"Page 1\"",
                        "\"displayOption\": \"FitToPage\"",
                        "\"height\": 720",
                        "\"width\": 1280"),
                // Power BI keeps the imported rows in the cache.
                ".gitignore",
                "**/.pbi/localSettings.json\n**/.pbi/cache.abf\n");
    }

    private static String json(String schema, String... members) {
        return "{\n  \"$schema\": \"" + SCHEMAS + schema + "/schema.json\",\n  " + String.join(",\n  ", members)
                + "\n}\n";
    }
}
