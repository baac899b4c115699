package io.spsync.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;

class MovesTest {
    private static final String OLD_ADDRESS = "/sites/contoso.sharepoint.com:/sites/sales";

    private final World world = new World();

    @Test
    void aMovedSiteKeepsItsIdAndTakesItsSubsitesAndFiles() {
        String id = world.site.id();
        Site emea = world.site.addSubsite("emea");
        String cursor = world.deltaLink(world.list);

        world.site.moveTo("/sites/revenue");

        assertThat(world.get("/sites/" + id).path("webUrl").asText()).endsWith("/sites/revenue");
        assertThat(emea.path()).isEqualTo("/sites/revenue/emea");
        assertThat(world.get(world.path).path("webUrl").asText()).endsWith("/sites/revenue/Lists/Projects");
        assertThat(world.ids(cursor)).isEmpty();
    }

    @Test
    void theOldAddressAnswersAsTheSwitchSaysUntilAnotherSiteTakesIt() {
        String id = world.site.moveTo("/sites/revenue").id();
        assertThat(world.get(OLD_ADDRESS).path("id").asText()).isEqualTo(id);

        world.tenant.set(Switch.OldAddress.REDIRECT_SITE);
        String redirect = world.get(OLD_ADDRESS).path("id").asText();
        assertThat(redirect).isNotEqualTo(id);
        assertThat(world.ids("/sites/" + redirect + "/lists")).isEmpty();

        world.tenant.set(Switch.OldAddress.REDIRECTS);
        assertThat(world.status(OLD_ADDRESS)).isEqualTo(308);
        world.tenant.set(Switch.OldAddress.NOTHING);
        assertThat(world.status(OLD_ADDRESS)).isEqualTo(404);

        Site other = world.tenant.addSite("/sites/sales");
        assertThat(world.get(OLD_ADDRESS).path("id").asText())
                .isEqualTo(other.id())
                .isNotIn(id, redirect);
    }

    @Test
    void aNewHostChangesTheFirstPartOfEveryId() {
        String old = world.site.id();
        world.tenant.moveToHost("fabrikam.sharepoint.com");

        assertThat(world.get("/sites/" + old).path("id").asText()).isEqualTo(old.replace("contoso", "fabrikam"));
        world.tenant.set(Switch.OldHostInId.REFUSED);
        assertThat(world.status("/sites/" + old)).isEqualTo(400);
        assertThat(world.get("/sites/" + world.site.collectionId()).path("id").asText())
                .isEqualTo(world.site.id());
    }

    @Test
    void aSharingLinkOutlivesAChangeOfItsListsAddress() {
        String share = "/shares/u!" + Ids.base64Url(world.list.sharingLink()) + "/list?$select=webUrl,sharepointIds";
        world.list.moveTo("Programmes");

        JsonNode list = world.get(share);
        assertThat(list.path("webUrl").asText()).endsWith("/Lists/Programmes");
        assertThat(list.at("/sharepointIds/listId").asText())
                .isEqualTo(world.list.id().toString());
        world.tenant.set(Switch.Shares.FORBIDDEN);
        assertThat(world.status(share)).isEqualTo(403);
    }
}
