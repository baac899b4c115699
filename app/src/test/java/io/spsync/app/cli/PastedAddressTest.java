package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.config.ConfigReader;
import io.spsync.core.Cloud;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Tenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each command reads a pasted address as a run does. */
class PastedAddressTest {
    private static final String SITE = "https://contoso.sharepoint.com/sites/ops";
    private static final String ID = "26d5e4a1-5a91-4ed9-9513-a5259d7e4b00";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "contoso.sharepoint.com,.mcas.ms,GLOBAL",
        "contoso.sharepoint.com,.eu2.cas.ms,GLOBAL",
        "contoso.sharepoint.com,.mcas-gov.ms,GLOBAL",
        "contoso.sharepoint.us,.mcas-gov.us,US_GOV",
        "contoso.sharepoint-mil.us,.mcas-gov.us,US_GOV_DOD",
        "contoso.sharepoint.cn,.mcas.ms,CHINA"
    })
    void anAddressBehindDefenderIsItsSiteInItsCloud(String host, String proxy, Cloud cloud) throws IOException {
        String path = "/sites/ops/Lists/Projects/AllItems.aspx";
        assertThat(init("https://" + host + proxy + path + "?McasTsid=SECRET")).isEqualTo("https://" + host + path);

        Files.writeString(file(), Files.readString(file()).replace(host + path, host + proxy + path));

        assertThat(ConfigReader.read(file(), Map.of()).cloud()).isEqualTo(cloud);
        assertThat(grants()).contains(host + "/sites/ops | Projects").doesNotContain(proxy);
    }

    @Test
    void initKeepsTheListThatAQueryNamesAndGrantsAsksForThatList() {
        assertThat(init(SITE + "/_layouts/15/listedit.aspx?e=SECRET&List=%7B" + ID + "%7D"))
                .isEqualTo(SITE + "/_layouts/15/listedit.aspx?List=" + ID);

        assertThat(grants()).contains(ID).doesNotContain("Every list");
    }

    @Test
    void initKeepsASharingLinkWithoutItsQueryAndGrantsShowsNoToken() {
        assertThat(init("https://contoso.sharepoint.com/:l:/s/ops/TOKEN1?e=SECRET"))
                .isEqualTo("https://contoso.sharepoint.com/:l:/s/ops/TOKEN1");

        assertThat(grants()).contains(SITE, "The one list").doesNotContain("Every list", "TOKEN1");
    }

    @Test
    void initRefusesAPageThatNamesNoList() {
        assertThat(spsync("init", "--output", file().toString(), SITE + "/_layouts/15/Lists.aspx")
                        .exits(2)
                        .err())
                .contains("names no list", "write " + SITE);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void doctorChecksTheLinkedListAloneAndShowsNoToken() throws IOException {
        Site site = new Tenant().addSite("/sites/ops");
        SpList projects = site.addList("Projects");
        site.addList("Salaries");
        String link = projects.sharingLink();
        try (SandboxServer server = SandboxServer.start(site.tenant())) {
            Files.writeString(file(), """
                    auth: {method: token, token: '${TOKEN}'}
                    graph_url: %s
                    sites: ['%s?e=SECRET']
                    """.formatted(server.graphUrl(), link));
            assertThat(spsync("doctor", file().toString()).out())
                    .contains("Projects")
                    .doesNotContain("Salaries");

            site.tenant().set(Switch.Shares.FORBIDDEN);
            Invocation refused = spsync("doctor", file().toString());
            assertThat(refused.out() + refused.err())
                    .contains("copy the address bar")
                    .doesNotContain("SECRET", link.substring(link.lastIndexOf('/')));
        }
    }

    private String init(String url) {
        spsync("init", "--output", file().toString(), url).exits(0);
        return ConfigReader.read(file(), Map.of())
                .replication()
                .sites()
                .get(0)
                .address()
                .text();
    }

    private String grants() {
        return spsync("grants", file().toString()).exits(0).out();
    }

    private Path file() {
        return folder.resolve("replication.yaml");
    }

    private static Invocation spsync(String... arguments) {
        return Invocation.of(Map.of("TOKEN", SandboxServer.TOKEN), "", arguments);
    }
}
