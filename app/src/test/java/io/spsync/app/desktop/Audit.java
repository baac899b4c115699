package io.spsync.app.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.openqa.selenium.Keys;

/** Checks the page that a browser is on: with axe-core, by keyboard, and at the width of a phone. */
final class Audit {
    private static final String AXE = resource("/axe.min.js");
    private static final String CHECKS = resource("audit.js");

    private Audit() {}

    /** Returns what is wrong, and leaves a screenshot at each width. The wide page is light, and the narrow one dark. */
    static List<String> of(Chromium browser, String name) {
        browser.screenshot(name);
        browser.script("if (!window.axe) {" + AXE + "\n}" + CHECKS);
        long controls = (Long) browser.script("return audit.unfold()");
        List<String> faults = new ArrayList<>(run(browser, name, "audit.layoutAndAxe()"));

        // A few more than there are controls, since the browser has stops of its own.
        browser.keys(Keys.TAB.toString().repeat((int) controls + 4));
        faults.addAll(run(browser, name, "audit.keyboard()"));

        try {
            browser.width(Chromium.PHONE);
            browser.dark(true);
            faults.addAll(run(browser, name + " on a phone", "audit.layoutAndAxe()"));
            browser.script("audit.fold()");
            browser.screenshot(name + "-phone");
        } finally {
            browser.dark(false);
            browser.width(Chromium.DESKTOP);
        }
        return faults;
    }

    private static List<String> run(Chromium browser, String page, String check) {
        return ((List<?>) browser.script("return " + check))
                .stream().map(fault -> page + ": " + fault).toList();
    }

    private static String resource(String name) {
        try (InputStream in = Audit.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
