package io.spsync.graph.http;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A request that failed, sorted by what can be done about it. Never leaves the module: see {@link #explain}. */
public final class GraphFailure extends RuntimeException {
    private static final Set<String> EXPIRY_CODES = Set.of(
            "resyncrequired",
            "resyncchangesapplydifferences",
            "resyncchangesuploaddifferences",
            "syncstatenotfound",
            "syncstateinvalid");
    /** A 401 with one of these came from SharePoint, after Graph had accepted the token. */
    private static final Set<String> SHAREPOINT_401_CODES =
            Set.of("unauthenticated", "accessdenied", "generalexception", "spexception");
    /** Their messages may speak of a quota's threshold, or quote a list's name. */
    private static final Set<Integer> NEVER_THRESHOLD = Set.of(401, 404, 429, 503);

    private static final Set<Kind> FAILING =
            Set.of(Kind.UNAVAILABLE, Kind.TIMED_OUT, Kind.BROKEN, Kind.TOO_LARGE, Kind.EXPIRED);

    private static final int MAX_QUOTED = 300;

    public enum Kind {
        BAD_REQUEST,
        UNAUTHENTICATED,
        /** SharePoint's own 401. If a fresh token gets it too, a grant is missing. */
        UNAUTHORIZED,
        DENIED,
        SITE_LOCKED,
        NOT_FOUND,
        EXPIRED,
        /** A query over SharePoint's lookup or view threshold: it will never work, whatever its status. */
        THRESHOLD,
        THROTTLED,
        UNAVAILABLE,
        TIMED_OUT,
        /** A success whose body is not what it should be. */
        BROKEN,
        TOO_LARGE,
        /** A redirect, or paging that loops or leads away from Graph. */
        BAD_LINK;

        /** Whether asking for less at once may help. */
        public boolean isTooHeavy() {
            return this == TIMED_OUT || this == TOO_LARGE;
        }
    }

    private final Kind kind;

    /** 0 when Graph sent no error of its own. */
    private final int status;

    /** Whether single parts of a batch failed, in a batch that Graph itself answered. */
    private boolean ofParts;

    public GraphFailure(Kind kind, String detail) {
        this(kind, detail, 0);
    }

    private GraphFailure(Kind kind, String detail, int status) {
        super(detail, null, false, false);
        this.kind = kind;
        this.status = status;
    }

    GraphFailure ofParts() {
        ofParts = true;
        return this;
    }

    boolean isOfParts() {
        return ofParts;
    }

    /** A gateway may quote the request's headers, so the token is struck from the reply. */
    static GraphFailure of(int status, String reply, Secret token) {
        JsonNode body = GraphJson.parse(reply.replace(token.reveal(), token.toString()));
        List<String> codes = new ArrayList<>();
        String requestId = "";
        for (JsonNode error = body.path("error"); error.isObject(); error = GraphJson.member(error, "innerError")) {
            codes.add(error.path("code").asText(""));
            requestId = error.path("request-id").asText(requestId);
        }
        String message = body.path("error").path("message").asText("");
        String detail = "HTTP " + status
                + (codes.isEmpty() ? "" : " " + codes.get(0))
                + (message.isEmpty() ? "" : ": " + message.substring(0, Math.min(message.length(), MAX_QUOTED)))
                + (requestId.isEmpty() ? "" : "; request " + requestId);
        codes.replaceAll(code -> code.toLowerCase(Locale.ROOT));
        return new GraphFailure(kindOf(status, codes, message), detail, status);
    }

    private static Kind kindOf(int status, List<String> codes, String message) {
        if (status == 410 || codes.stream().anyMatch(EXPIRY_CODES::contains)) {
            return Kind.EXPIRED;
        }
        String said = (codes + message).toLowerCase(Locale.ROOT);
        boolean overThreshold = said.contains("threshold") || codes.contains("toomanyresources");
        if (said.contains("spquerythrottled") || (overThreshold && !NEVER_THRESHOLD.contains(status))) {
            return Kind.THRESHOLD;
        }
        if (status == 423 || codes.contains("resourcelocked") || (status == 403 && codes.contains("notallowed"))) {
            return Kind.SITE_LOCKED;
        }
        return switch (status) {
            case 301, 302, 303, 307, 308 -> Kind.BAD_LINK;
            case 401 ->
                codes.stream().anyMatch(SHAREPOINT_401_CODES::contains) ? Kind.UNAUTHORIZED : Kind.UNAUTHENTICATED;
            case 403 -> Kind.DENIED;
            case 404 -> Kind.NOT_FOUND;
            case 429, 503 -> Kind.THROTTLED;
            case 407, 408 -> Kind.UNAVAILABLE;
            case 501 -> Kind.BAD_REQUEST;
            default -> status >= 500 ? Kind.UNAVAILABLE : Kind.BAD_REQUEST;
        };
    }

    public Kind kind() {
        return kind;
    }

    /** Whether it is Graph's own timeout, which an outage gives as well as a page that is too heavy. */
    public boolean isGatewayTimeout() {
        return status == 504;
    }

    /** Whether it is a plain 500, which an outage gives as well as a query that will never work. */
    public boolean isInternalError() {
        return kind == Kind.UNAVAILABLE && status == 500;
    }

    /** What the failure means once it has outlasted its retries. */
    GraphFailure lasting() {
        return isGatewayTimeout() ? new GraphFailure(Kind.TIMED_OUT, String.valueOf(getMessage()), status) : this;
    }

    /** Whether Graph said no to this request as such, so that another route is worth trying. */
    public boolean refused() {
        return kind == Kind.DENIED || kind == Kind.NOT_FOUND || kind == Kind.BAD_REQUEST || kind == Kind.THRESHOLD;
    }

    /** The request's result, or empty if it failed in the expected way. */
    public static <T> Optional<T> unless(Predicate<GraphFailure> expected, Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (GraphFailure failure) {
            if (expected.test(failure)) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    public static <T> Optional<T> unlessRefused(Supplier<T> request) {
        return unless(GraphFailure::refused, request);
    }

    /**
     * For a request that has a substitute: empty also when it fails through every retry, since Graph answers some
     * queries that will never work with a 500. In a real outage the substitute fails next.
     */
    public static <T> Optional<T> unlessFailing(Supplier<T> request) {
        return unless(failure -> failure.refused() || FAILING.contains(failure.kind), request);
    }

    /** Runs requests about a subject such as "list 'Projects'", and words their failure for the user. */
    public static <T> T about(String subject, Supplier<T> requests) {
        try {
            return requests.get();
        } catch (GraphFailure failure) {
            throw failure.explain(subject);
        }
    }

    public SyncException explain(String subject) {
        return switch (kind) {
            case UNAUTHENTICATED ->
                error(
                        ErrorCode.ACCESS_DENIED,
                        subject,
                        "Graph did not accept the sign-in",
                        "Check that the token is current and meant for this cloud, and that an admin has consented"
                                + " to the app's Graph permission.");
            case DENIED, UNAUTHORIZED ->
                error(
                        ErrorCode.ACCESS_DENIED,
                        subject,
                        "SharePoint refused access",
                        "Ask an admin to give this app read access to the site (Sites.Selected) or the list"
                                + " (Lists.SelectedOperations.Selected), then run again.");
            case SITE_LOCKED ->
                error(
                        ErrorCode.ACCESS_DENIED,
                        subject,
                        "the site is locked or archived",
                        "Ask a SharePoint admin to unlock it, or take it out of the config.");
            case NOT_FOUND ->
                error(
                        ErrorCode.NOT_FOUND,
                        subject,
                        "SharePoint did not find it",
                        "Check the address, and that this sign-in may see it.");
            case EXPIRED ->
                error(ErrorCode.CURSOR_EXPIRED, subject, "SharePoint gave up the position of the read", "Run again.");
            case THROTTLED ->
                error(
                        ErrorCode.SOURCE_UNAVAILABLE,
                        subject,
                        "SharePoint kept throttling",
                        "Run again later; if it recurs, run less often or set max_units_per_minute.");
            case UNAVAILABLE, TIMED_OUT, BROKEN ->
                error(
                        ErrorCode.SOURCE_UNAVAILABLE,
                        subject,
                        "Graph kept failing",
                        "Check the network and any proxy, then run again: it goes on from where it stopped.");
            case BAD_REQUEST, THRESHOLD ->
                error(
                        ErrorCode.SOURCE_REPLY,
                        subject,
                        "Graph refused the request",
                        "Check the site's address, cloud and graph_url in the config.");
            case TOO_LARGE, BAD_LINK ->
                error(
                        ErrorCode.SOURCE_REPLY,
                        subject,
                        "SPSync stopped reading Graph's replies",
                        "Check graph_url and any proxy, then run again, with --full-refresh if it recurs.");
        };
    }

    private SyncException error(ErrorCode code, String subject, String cause, String remedy) {
        return new SyncException(code, "Cannot read " + subject + ": " + cause + " (" + getMessage() + ").", remedy);
    }
}
