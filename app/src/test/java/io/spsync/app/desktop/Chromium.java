package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/** The Chromium on PATH, which can reach nothing but loopback. Naming its driver keeps Selenium from fetching one. */
final class Chromium implements AutoCloseable {
    static final int DESKTOP = 1200;
    static final int PHONE = 360;

    private static final Path SCREENSHOTS = Path.of("target", "screenshots");

    /** A page's markup, once it has no form in flight and no part that is loading. */
    private static final String SETTLED = "return document.readyState === 'complete'"
            + " && !document.querySelector('[data-sending], [data-load], [aria-busy]') ? document.body.outerHTML : ''";

    private final ChromeDriver driver;

    Chromium() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--no-proxy-server",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--password-store=basic",
                        "--use-mock-keychain",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--hide-scrollbars");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
        width(DESKTOP);
    }

    Chromium open(URI link) {
        driver.get(link.toString());
        return settled();
    }

    Chromium back() {
        driver.navigate().back();
        return settled();
    }

    Chromium reload() {
        driver.navigate().refresh();
        return settled();
    }

    URI address() {
        return URI.create(driver.getCurrentUrl());
    }

    /** Clicks the link, button or label that starts with these words, once it is there. */
    Chromium press(String words) {
        return click(By.xpath("//main//*[self::button or self::a or self::summary or self::label]"
                + "[starts-with(normalize-space(.), '" + words + "') or starts-with(@aria-label, '" + words + "')]"));
    }

    Chromium click(String selector) {
        return click(By.cssSelector(selector));
    }

    /** Opens what a box is folded into, as a user would have to. */
    Chromium tick(String selector, boolean on) {
        unfold(selector);
        return find(selector).isSelected() == on ? this : click(selector);
    }

    Chromium type(String selector, CharSequence... keys) {
        unfold(selector);
        WebElement input = find(selector);
        input.sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, String.join("", keys));
        return settled();
    }

    Chromium pick(String selector, String option) {
        unfold(selector);
        return click(By.xpath("//select[@name='" + find(selector).getDomAttribute("name")
                + "']/option[normalize-space(.)='" + option + "']"));
    }

    /** Sends them to whatever has the focus. */
    Chromium keys(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        return settled();
    }

    WebElement find(String selector) {
        once(selector, () -> !findAll(selector).isEmpty());
        return driver.findElement(By.cssSelector(selector));
    }

    List<WebElement> findAll(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** The visible text of all that match. */
    String text(String selector) {
        return (String) script(
                "return [...document.querySelectorAll(arguments[0])].map(each => each.innerText).join('\\n')",
                selector);
    }

    String text() {
        return text("main");
    }

    String value(String selector) {
        return find(selector).getDomProperty("value");
    }

    /** Waits for these words, without a reload. */
    Chromium sees(String words) {
        return sees("body", words);
    }

    Chromium sees(String selector, String words) {
        once(words, () -> text(selector).contains(words));
        return settled();
    }

    /** Waits until the task of that number is in the history. */
    Chromium finished(int number) {
        find("#run-" + number);
        return settled();
    }

    Object script(String source, Object... arguments) {
        return driver.executeScript(source, arguments);
    }

    Chromium downloadInto(Path folder) {
        driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
        return this;
    }

    void width(int pixels) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", pixels, "height", 860, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Leaves the page, whose script would go on asking an app that has stopped. */
    void leave() {
        driver.get("about:blank");
    }

    void dark(boolean on) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", on ? "dark" : "light"))));
    }

    /** Script errors, refused loads and breaches of the Content-Security-Policy. */
    List<String> complaints() {
        return driver.manage().logs().get("browser").getAll().stream()
                .filter(entry -> entry.getLevel().intValue() >= java.util.logging.Level.WARNING.intValue())
                .map(LogEntry::getMessage)
                .toList();
    }

    void screenshot(String name) {
        try {
            Files.createDirectories(SCREENSHOTS);
            Files.write(SCREENSHOTS.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        driver.quit();
    }

    private Chromium click(By control) {
        once(control.toString(), () -> {
            WebElement found = driver.findElement(control);
            script("arguments[0].scrollIntoView({block: 'center'})", found);
            found.click();
            return true;
        });
        return settled();
    }

    private void unfold(String selector) {
        script(
                "for (let at = arguments[0]; at = at.parentElement?.closest('details'); ) at.open = true",
                find(selector));
    }

    /** Every page that a test meets must be free of jargon. */
    private Chromium settled() {
        AtomicReference<String> html = new AtomicReference<>("");
        once(
                "the page to settle",
                () -> !html.updateAndGet(before -> (String) script(SETTLED)).isEmpty());
        Jargon.checkPage(Jsoup.parse(html.get()));
        return this;
    }

    /** Pages load and redraw on their own, so an element may be missing or stale for a moment. */
    private void once(String what, BooleanSupplier step) {
        try {
            RunningApp.await(what, () -> {
                try {
                    return step.getAsBoolean();
                } catch (WebDriverException notYet) {
                    return false;
                }
            });
        } catch (AssertionError never) {
            screenshot("failure");
            throw new AssertionError("No " + what + " in: " + text("body"), never);
        }
    }

    private static File onPath(String program) {
        String reason = program + " is not on PATH. Run 'scripts/engines install chromium'.";
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseGet(() -> {
                    assertThat(Boolean.parseBoolean(System.getenv("CI")))
                            .as(reason)
                            .isFalse();
                    return Assumptions.abort(reason);
                });
    }
}
