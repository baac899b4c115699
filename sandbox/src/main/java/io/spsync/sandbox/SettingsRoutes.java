package io.spsync.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.ZoneOffset;

/** Answers for a site's regional settings, which only the beta has. */
final class SettingsRoutes {
    private SettingsRoutes() {}

    static Reply settings(RouteCall call, Site site) {
        call.query();
        Tenant tenant = call.tenant();
        if (!tenant.access().reaches(site)) {
            throw GraphError.denied();
        }
        ZoneOffset standard = site.zone().getRules().getStandardOffset(tenant.now());
        String offset = "(UTC" + (standard.equals(ZoneOffset.UTC) ? "" : standard.getId()) + ")";
        String name = site.zone().getId();
        String city = name.substring(name.lastIndexOf('/') + 1).replace('_', ' ');
        Switch.SiteSettings form = tenant.setting(Switch.SiteSettings.class);
        ObjectNode settings = WireJson.object()
                .put("languageTag", site.language())
                .put("timeZone", offset + (form == Switch.SiteSettings.OFFSET_ONLY ? "" : " " + city));
        return Reply.ok(form == Switch.SiteSettings.WRAPPED ? WireJson.object().set("value", settings) : settings);
    }
}
