package io.spsync.app.desktop.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Supplier;

/** @param body read once, and closed by the server */
public record Response(int status, Map<String, String> headers, long length, Supplier<InputStream> body) {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(ContentType.Html);

    public static Response page(String template, Object model) {
        StringOutput html = new StringOutput();
        TEMPLATES.render(template + ".jte", model, html);
        return text("text/html", html.toString());
    }

    /** Every page lies in one folder, so that a bare name leads from any to any other. */
    public static Response redirect(String page) {
        return of(303, Map.of("Location", page), "");
    }

    public static Response download(String fileName, String body) {
        return of(200, attachment(fileName, "text/plain; charset=utf-8"), body);
    }

    public static Response download(String fileName, String type, long length, InputStream body) {
        return new Response(200, attachment(fileName, type), length, () -> body);
    }

    public static Response text(String type, String body) {
        return of(200, Map.of("Content-Type", type + "; charset=utf-8"), body);
    }

    Response withStatus(int newStatus) {
        return new Response(newStatus, headers, length, body);
    }

    private static Response of(int status, Map<String, String> headers, String body) {
        byte[] bytes = body.getBytes(UTF_8);
        return new Response(status, headers, bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    /** A name may come from SharePoint, so only what means nothing in a header or a path is kept of it. */
    private static Map<String, String> attachment(String fileName, String type) {
        return Map.of(
                "Content-Type",
                type,
                "Content-Disposition",
                "attachment; filename=\"" + fileName.replaceAll("[^A-Za-z0-9._-]", "_") + "\"");
    }
}
