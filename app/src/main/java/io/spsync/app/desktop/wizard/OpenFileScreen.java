package io.spsync.app.desktop.wizard;

import io.spsync.app.config.ConfigTree;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.core.SyncException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Opens a config file as a draft, which Review then shows like any other.
 *
 * @param begin keeps the draft, and leads to it
 */
public record OpenFileScreen(Map<String, String> environment, Function<Choices, Response> begin) {
    /** @param variables those whose values must be typed */
    public record View(
            String file, List<String> variables, @Nullable Problem problem) {}

    void addTo(Routes routes) {
        routes.get("open-file", request -> show("", List.of(), null));
        routes.post("open-file", this::open);
    }

    private Response open(PageRequest form) {
        String typed = form.text("file").replaceAll("^[\"'“]|[\"'”]$", "");
        List<String> asked = List.of();
        try {
            Path file = path(typed);
            Settings content = Settings.of(ConfigTree.read(file));
            asked = content.variables().stream()
                    .filter(name -> environment.getOrDefault(name, "").isBlank())
                    .toList();
            Map<String, String> values = new HashMap<>();
            for (String name : content.variables()) {
                values.put(
                        name, asked.contains(name) ? form.text("value-" + name) : environment.getOrDefault(name, ""));
            }
            return values.containsValue("")
                    ? show(typed, asked, null)
                    : begin.apply(OpenedFile.choices(file, content, values));
        } catch (SyncException failure) {
            return show(typed, asked, Problem.of(failure));
        }
    }

    private static Path path(String typed) {
        try {
            if (!typed.isEmpty()) {
                return Path.of(Form.absolute(Path.of("").toAbsolutePath(), typed))
                        .toAbsolutePath()
                        .normalize();
            }
        } catch (InvalidPathException notAPath) {
            // It gets the same advice as an empty one.
        }
        throw SyncException.config("That is not the path of a file.", "Paste the file's whole path.");
    }

    private static Response show(String file, List<String> variables, @Nullable Problem problem) {
        return Response.page("openFile", new View(file, variables, problem));
    }
}
