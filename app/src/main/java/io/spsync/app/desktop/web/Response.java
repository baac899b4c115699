package io.spsync.app.desktop.web;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.Map;

/** An answer, always of text. */
public record Response(int status, Map<String, String> headers, String body) {
    private static final TemplateEngine TEMPLATES = TemplateEngine.createPrecompiled(ContentType.Html);

    public static Response page(String template, Object model) {
        StringOutput html = new StringOutput();
        TEMPLATES.render(template + ".jte", model, html);
        return text("text/html", html.toString());
    }

    /** Every page lies in one folder, so that a bare name leads from any to any other. */
    public static Response redirect(String page) {
        return new Response(303, Map.of("Location", page), "");
    }

    /** @param fileName of ASCII letters, digits, dots and hyphens */
    public static Response download(String fileName, String body) {
        return new Response(
                200,
                Map.of(
                        "Content-Type",
                        "text/plain; charset=utf-8",
                        "Content-Disposition",
                        "attachment; filename=\"" + fileName + "\""),
                body);
    }

    public static Response text(String type, String body) {
        return new Response(200, Map.of("Content-Type", type + "; charset=utf-8"), body);
    }

    Response withStatus(int newStatus) {
        return new Response(newStatus, headers, body);
    }
}
