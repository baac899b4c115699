package io.spsync.core;

import java.net.URI;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Microsoft's national clouds. */
public enum Cloud {
    GLOBAL("graph.microsoft.com", "login.microsoftonline.com", ".sharepoint.com"),
    US_GOV("graph.microsoft.us", "login.microsoftonline.us", ".sharepoint.us"),
    US_GOV_DOD("dod-graph.microsoft.us", "login.microsoftonline.us", ".sharepoint-mil.us"),
    CHINA("microsoftgraph.chinacloudapi.cn", "login.chinacloudapi.cn", ".sharepoint.cn");

    private final String graphHost;
    private final String authorityHost;
    private final String sharePointSuffix;

    Cloud(String graphHost, String authorityHost, String sharePointSuffix) {
        this.graphHost = graphHost;
        this.authorityHost = authorityHost;
        this.sharePointSuffix = sharePointSuffix;
    }

    /** The cloud that a SharePoint host's name suggests. */
    public static Optional<Cloud> ofSharePointHost(String host) {
        String lower = host.toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(cloud -> lower.endsWith(cloud.sharePointSuffix))
                .findFirst();
    }

    /** The host itself, for one that Defender for Cloud Apps has put its proxy's suffix on. */
    public static String withoutProxy(String host) {
        String bare = host.replaceFirst("(?i)\\.(mcas\\.ms|mcas-gov\\.(us|ms)|[a-z0-9]+\\.cas\\.ms)$", "");
        return ofSharePointHost(bare).isPresent() ? bare : host;
    }

    /** Graph's origin, which is also the resource that tokens are asked for. */
    public URI graph() {
        return URI.create("https://" + graphHost);
    }

    public URI authority() {
        return URI.create("https://" + authorityHost);
    }
}
