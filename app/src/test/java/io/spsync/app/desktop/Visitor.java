package io.spsync.app.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jsoup.Connection;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/**
 * One tab of a browser, over plain HTTP: it fills in and sends the forms of the page that it is on, and does what the
 * page's script would. Every page that it meets must be free of jargon.
 */
final class Visitor {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .build();

    private final URI link;
    private final Supplier<String> log;
    private final Deque<URI> earlier = new ArrayDeque<>();
    private URI here;
    private Document page = Document.createShell("");
    private int status;

    Visitor(URI link, Supplier<String> log) {
        this.link = link;
        this.log = log;
        this.here = link;
    }

    /** A new tab on the same page. */
    Visitor duplicate() {
        return new Visitor(link, log).open(here.toString());
    }

    Visitor open(String address) {
        return arrive(send(HttpRequest.newBuilder(link.resolve(address))));
    }

    Visitor reload() {
        return open(here.toString());
    }

    Visitor back() {
        open(earlier.isEmpty() ? here.toString() : earlier.pop().toString());
        earlier.poll();
        return this;
    }

    /** Follows the first link, or presses the first button, whose words start like this. */
    Visitor press(String words) {
        return press(page.select("main a[href], main button:not([disabled])").stream()
                .filter(each ->
                        each.text().startsWith(words) || each.attr("aria-label").startsWith(words))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Nothing to press for '" + words + "' in: " + text())));
    }

    /** Presses the step's main button. */
    Visitor submit() {
        return press(find("footer .primary"));
    }

    Visitor press(Element control) {
        if (control.nameIs("a")) {
            return open(control.attr("href"));
        } else if (control.hasAttr("data-post")) {
            find("#" + control.attr("data-into"))
                    .html(post(control.attr("data-post"), fields(form(control))).body());
            Jargon.checkPage(page);
            return this;
        }
        FormElement form = form(control);
        List<Map.Entry<String, String>> fields = fields(form);
        if (control.hasAttr("name")) {
            fields.add(Map.entry(control.attr("name"), control.val()));
        }
        return form.attr("method").equals("get")
                ? open(form.attr("action") + "?" + encoded(fields))
                : arrive(post(form.attr("action"), fields));
    }

    /** Types into the input of that name, or picks that option of a select. */
    Visitor fill(String name, String value) {
        Element input = named(name).findFirst().orElseThrow(() -> new AssertionError("No " + name + " in: " + text()));
        if (input.nameIs("select")) {
            input.select("option")
                    .forEach(option -> option.attr(
                            "selected",
                            (option.hasAttr("value") ? option.val() : option.text())
                                    .strip()
                                    .equals(value)));
        } else {
            input.val(value);
        }
        return changed(input);
    }

    Visitor tick(String selector, boolean on) {
        return changed(find(selector).attr("checked", on));
    }

    /** Reloads until the page has this text. */
    Visitor await(String text) {
        RunningApp.await(
                "'" + text + "'", () -> text().contains(text) || reload().text().contains(text));
        return this;
    }

    Element find(String selector) {
        assertThat(has(selector)).as("%s in: %s", selector, text()).isTrue();
        return page.expectFirst(selector);
    }

    boolean has(String selector) {
        return page.selectFirst(selector) != null;
    }

    List<Element> findAll(String selector) {
        return page.select(selector);
    }

    String text() {
        return page.text();
    }

    String html() {
        return page.outerHtml();
    }

    URI address() {
        return here;
    }

    boolean wasRefused() {
        return status != 200;
    }

    /** A download, without leaving the page. */
    String fetch(String address) {
        return send(HttpRequest.newBuilder(link.resolve(address))).body();
    }

    private Stream<Element> named(String name) {
        return page.select("input, select, textarea").stream()
                .filter(input -> input.attr("name").equals(name));
    }

    private Visitor changed(Element input) {
        FormElement form = form(input);
        List<Map.Entry<String, String>> fields = fields(form);
        if (input.hasAttr("data-submit")) {
            return arrive(post(form.attr("action"), fields));
        } else if (!form.hasAttr("data-keep")) {
            return this;
        }
        fields.add(Map.entry("unfinished", "1"));
        HttpResponse<String> kept = post(form.attr("action"), fields);
        if (kept.statusCode() != 200 || kept.body().isEmpty()) {
            return reload();
        }
        find("[name=seen]").val(kept.body());
        page.select("[data-after]").stream()
                .filter(part -> part.attr("data-after").equals(input.attr("name")))
                .forEach(part -> load(part, part.attr("data-source")));
        return loadParts();
    }

    private Visitor arrive(HttpResponse<String> response) {
        earlier.push(here);
        here = response.uri();
        status = response.statusCode();
        page = Jsoup.parse(response.body());
        page.outputSettings().prettyPrint(false);
        return loadParts();
    }

    private Visitor loadParts() {
        RunningApp.await("the page to load", () -> {
            page.select("[data-load]").forEach(part -> load(part, part.attr("data-load")));
            return !has("[data-load]");
        });
        Jargon.checkPage(page);
        return this;
    }

    private void load(Element part, String address) {
        part.after(fetch(address)).remove();
    }

    private static FormElement form(Element control) {
        return (FormElement) control.closest("form");
    }

    private static List<Map.Entry<String, String>> fields(FormElement form) {
        List<Map.Entry<String, String>> fields = new ArrayList<>();
        for (Connection.KeyVal field : form.formData()) {
            fields.add(Map.entry(field.key(), field.value()));
        }
        return fields;
    }

    private static String encoded(List<Map.Entry<String, String>> fields) {
        return fields.stream()
                .map(field ->
                        URLEncoder.encode(field.getKey(), UTF_8) + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    private HttpResponse<String> post(String address, List<Map.Entry<String, String>> fields) {
        return send(HttpRequest.newBuilder(link.resolve(address))
                .header("Origin", "http://" + link.getAuthority())
                .POST(HttpRequest.BodyPublishers.ofString(encoded(fields))));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            assertThat(response.statusCode())
                    .as("%s%n%s", response.body(), log.get())
                    .isIn(200, 404, 409);
            return response;
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
