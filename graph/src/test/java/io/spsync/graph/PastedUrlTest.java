package io.spsync.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.Cloud;
import io.spsync.core.SyncException;
import io.spsync.graph.http.UrlPaths;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PastedUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://contoso.sharepoint.com                                           | contoso.sharepoint.com     | ''             | ''
            ' Contoso.SharePoint.com/sites/Sales/ '                                  | contoso.sharepoint.com     | /sites/Sales   | /sites/Sales
            contoso.sharepoint.com/sites/a?Source=https://contoso.sharepoint.com     | contoso.sharepoint.com     | /sites/a       | /sites/a
            https://contoso.sharepoint.us/teams/hr/emea/Lists/Staff/AllItems.aspx    | contoso.sharepoint.us      | /teams/hr      | /teams/hr/emea
            https://contoso.sharepoint-mil.us/sites/a/Docs/Forms/AllItems.aspx?id=1  | contoso.sharepoint-mil.us  | /sites/a       | /sites/a
            https://contoso.sharepoint.cn/sites/%E9%94%80%E5%94%AE/default.aspx      | contoso.sharepoint.cn      | /sites/销售    | /sites/销售
            https://contoso-my.sharepoint.com/:l:/r/personal/a_b_com/Lists/X?e=1     | contoso-my.sharepoint.com  | /personal/a_b_com | /personal/a_b_com
            https://contoso.sharepoint.com/:x:/r/sites/a/_layouts/15/Doc.aspx?s=1    | contoso.sharepoint.com     | /sites/a       | /sites/a
            https://contoso.sharepoint.com/sites/lists/Forms/Docs/Bids               | contoso.sharepoint.com     | /sites/lists   | /sites/lists/Forms/Docs/Bids
            https://contoso.sharepoint.com/sites/100%25 a+b                          | contoso.sharepoint.com     | /sites/100% a+b | /sites/100% a+b
            """)
    void theSiteLiesBetweenItsCollectionAndTheFirstListOrPage(
            String text, String host, String shallowest, String deepest) {
        PastedUrl url = PastedUrl.parse(text);

        assertThat(url.host()).isEqualTo(host);
        assertThat(url.path(url.shallowest())).isEqualTo(shallowest);
        assertThat(url.path(url.deepest())).isEqualTo(deepest);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://contoso.sharepoint.com/:l:/secret?e=secret",
                "https://contoso.sharepoint.com/sites/a/SitePages/News.aspx?e=secret",
                "https://contoso-my.sharepoint.com/personal/a/_layouts/15/Lists.aspx",
                "https://contoso.sharepoint.com/:f:",
                "ftp://contoso.sharepoint.com",
                "Sales Team",
                ""
            })
    void whatNamesNoSiteIsRefusedWithARemedyAndWithoutItsQuery(String text) {
        assertThatThrownBy(() -> PastedUrl.parse(text))
                .isInstanceOf(SyncException.class)
                .hasMessageContaining("copy the address bar")
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource({
        "contoso-my.sharepoint.com,GLOBAL",
        "a.SharePoint.us,US_GOV",
        "a.sharepoint-mil.us,US_GOV_DOD",
        "a.sharepoint.cn,CHINA",
        "sharepoint.contoso.com,",
        "intranet,",
        "a.sharepoint.com.example,"
    })
    void aHostNamesItsCloudAndAServerOnPremisesHasNone(String host, @Nullable Cloud cloud) {
        assertThat(Cloud.ofSharePointHost(
                        PastedUrl.parse("https://" + host + "/sites/a").host()))
                .isEqualTo(Optional.ofNullable(cloud));
    }

    @Property(seed = "1", tries = 300)
    void namesAreDecodedOnceAndEncodedAgain(@ForAll @Size(min = 1, max = 3) List<@From("names") String> names) {
        String encoded = "/sites/" + names.stream().map(UrlPaths::encodeSegment).collect(Collectors.joining("/"));

        PastedUrl url = PastedUrl.parse("https://contoso.sharepoint.com" + encoded + "/Lists/X/AllItems.aspx?a=b");

        assertThat(url.path(url.deepest())).isEqualTo("/sites/" + String.join("/", names));
        assertThat(url.encodedPath(url.deepest())).isEqualTo(encoded).doesNotContain("+", " ");
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.strings().withChars("aZ25 %+#&'?ü销-_").ofMinLength(1).ofMaxLength(8);
    }
}
