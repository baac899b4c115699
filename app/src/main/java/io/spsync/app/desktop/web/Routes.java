package io.spsync.app.desktop.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The pages by name. Whatever changes a replication or starts work is a POST. */
public final class Routes {
    private final Map<String, Function<PageRequest, Response>> handlers = new HashMap<>();

    public Routes() {
        asset("app.css", "text/css");
        asset("app.js", "text/javascript");
        asset("icon.svg", "image/svg+xml");
    }

    public void get(String page, Function<PageRequest, Response> handler) {
        handlers.put("GET " + page, handler);
    }

    public void post(String page, Function<PageRequest, Response> handler) {
        handlers.put("POST " + page, handler);
    }

    Response answer(String method, String page, PageRequest request) {
        Function<PageRequest, Response> handler = handlers.get(method + " " + page);
        if (handler == null) {
            throw new SyncException(ErrorCode.NOT_FOUND, "There is no such page.", "Go back to your replications.");
        }
        return handler.apply(request);
    }

    private void asset(String name, String type) {
        try (InputStream in = requireNonNull(Routes.class.getResourceAsStream(name))) {
            Response response = Response.text(type, new String(in.readAllBytes(), UTF_8));
            get(name, request -> response);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
