package io.spsync.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RichTextTest {
    @Test
    void blocksBecomeLinesAndCellsAreSeparated() {
        assertThat(
                        RichText.plain(
                                "<div class=\"ExternalClass1\">\n <p>A&nbsp;<b>bold</b> <i>plan</i>\u200b</p>\n<p><br></p><ul><li>one</li> <li>t<u>wo</u><br>more</li></ul></div>"))
                .isEqualTo("A bold plan\n\none\ntwo\nmore");
        assertThat(RichText.plain("<table><tr><td>1</td><td>2</td></tr><tr><td></td><td>4</td></tr></table>"))
                .isEqualTo("1\t2\n\t4");
    }

    @Test
    void entitiesAreDecodedAndWhatNobodySeesIsDropped() {
        assertThat(RichText.plain(
                        "<style>p{}</style><script>x()</script><!-- note -->1 &lt; 2 &#58; caf&eacute;<img src=a.png>"))
                .isEqualTo("1 < 2 : café");
        assertThat(RichText.plain("<div><p>\u200b</p></div>")).isEmpty();
    }

    @Test
    void deepNestingNeedsNoDeepStack() {
        assertThat(RichText.plain("<span>".repeat(50_000) + "x")).isEqualTo("x");
    }
}
