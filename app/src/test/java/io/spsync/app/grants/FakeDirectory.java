package io.spsync.app.grants;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.http.Strict;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The collections of Graph that an admin's commands use. It refuses a repeated consent, as Graph does. */
final class FakeDirectory {
    static final String GRAPH = "00000003-0000-0000-c000-000000000000";
    static final String APPS = "applications";
    static final String PRINCIPALS = "servicePrincipals";
    static final String ROLES = "appRoleAssignments";
    static final String SCOPES = "oauth2PermissionGrants";
    static final String SITE = "sites/S/permissions";
    static final String LIST = "sites/S/lists/L/permissions";

    private static final Pattern BY_APP_ID = Pattern.compile("servicePrincipals\\(appId='(.+)'\\)");
    private static final Pattern CONDITION = Pattern.compile("(\\w+) eq '([^']+)'");

    private final Map<String, List<ObjectNode>> collections = new HashMap<>();
    private int ids;

    FakeDirectory() {
        Stream.of(APPS, PRINCIPALS, ROLES, SCOPES, SITE, LIST, "sites/S/lists")
                .forEach(name -> collections.put(name, new ArrayList<>()));
        add("sites/S/lists", "{'id': 'L', 'name': 'Bids', 'displayName': 'Open Bids'}");
        add(PRINCIPALS, """
                {'id': 'graph', 'appId': '%s',
                 'appRoles': [{'id': 'sites', 'value': 'Sites.Selected'},
                              {'id': 'lists', 'value': 'Lists.SelectedOperations.Selected'}],
                 'oauth2PermissionScopes': [{'id': 'read', 'value': 'Sites.Read.All'}, {'id': 'no', 'value': 'Read.All'},
                                            {'id': 'offline', 'value': 'offline_access'}]}
                """.formatted(GRAPH));
    }

    synchronized void add(String collection, String singleQuotedJson) {
        all(collection).add((ObjectNode) Strict.parse(singleQuotedJson.replace('\'', '"')));
    }

    synchronized List<ObjectNode> all(String collection) {
        assertThat(collections).containsKey(collection);
        return collections.get(collection);
    }

    synchronized Answer answer(ReceivedRequest asked) {
        String path = asked.path()
                .substring("/v1.0/".length())
                .replaceFirst("^servicePrincipals/[^/]+/appRoleAssign(ments|edTo)", ROLES);
        Matcher principal = BY_APP_ID.matcher(path);
        if (principal.matches()) {
            return where(PRINCIPALS, "appId eq '" + principal.group(1) + "'").stream()
                    .map(found -> Answer.of(200, found))
                    .findAny()
                    .orElseGet(FakeDirectory::notFound);
        }
        if (path.equals("sites/x.sharepoint.com:/sites/a")) {
            return Answer.of(200, Strict.object().put("id", "S"));
        }
        if (!collections.containsKey(path)) {
            int slash = path.lastIndexOf('/');
            return one(asked, path.substring(0, slash), path.substring(slash + 1));
        }
        if (asked.method().equals("POST")) {
            return create(path, asked);
        }
        ObjectNode page = Strict.object();
        page.putArray("value").addAll(where(path, asked.query().getOrDefault("$filter", "")));
        return Answer.of(200, page);
    }

    static Answer notFound() {
        return refusal(404, "Request_ResourceNotFound", "Resource does not exist.");
    }

    static Answer refusal(int status, String code, String message) {
        ObjectNode body = Strict.object();
        body.putObject("error").put("code", code).put("message", message);
        return Answer.of(status, body);
    }

    private Answer one(ReceivedRequest asked, String collection, String id) {
        List<ObjectNode> found = where(collection, "id eq '" + id + "'");
        if (found.isEmpty()) {
            return notFound();
        }
        switch (asked.method()) {
            case "PATCH" -> found.get(0).setAll((ObjectNode) Strict.body(asked, "scope", "requiredResourceAccess"));
            case "DELETE" -> all(collection).removeAll(found);
            default -> {
                return Answer.of(200, found.get(0));
            }
        }
        return Answer.of(204, "");
    }

    private Answer create(String collection, ReceivedRequest asked) {
        ObjectNode entry = (ObjectNode)
                switch (collection) {
                    case APPS ->
                        Strict.body(asked, "displayName", "signInAudience", "publicClient", "isFallbackPublicClient");
                    case PRINCIPALS -> Strict.body(asked, "appId");
                    case ROLES -> Strict.body(asked, "principalId", "resourceId", "appRoleId");
                    case SCOPES -> Strict.body(asked, "clientId", "consentType", "resourceId", "scope");
                    case SITE -> Strict.body(asked, "roles", "grantedToIdentities");
                    default -> Strict.body(asked, "roles", "grantedToV2");
                };
        if (collection.equals(PRINCIPALS) && repeats(PRINCIPALS, entry, "appId")) {
            return refusal(409, "Request_MultipleObjectsWithSameKeyValue", "The name is already in use.");
        } else if (collection.equals(ROLES) && repeats(ROLES, entry, "principalId", "appRoleId")) {
            return refusal(400, "Request_BadRequest", "Permission being assigned already exists on the object");
        } else if (collection.equals(SCOPES) && repeats(SCOPES, entry, "clientId", "resourceId", "consentType")) {
            return refusal(409, "Request_MultipleObjectsWithSameKeyValue", "Permission entry already exists.");
        }
        all(collection).add(entry.put("id", "id" + ++ids));
        if (collection.equals(APPS)) {
            entry.put("appId", "app" + ids).putArray("requiredResourceAccess");
        }
        return Answer.of(201, entry);
    }

    private boolean repeats(String collection, JsonNode entry, String... key) {
        return all(collection).stream()
                .anyMatch(other ->
                        Stream.of(key).allMatch(field -> other.path(field).equals(entry.path(field))));
    }

    private List<ObjectNode> where(String collection, String filter) {
        assertThat(CONDITION.matcher(filter).replaceAll("")).matches("( and )*");
        return all(collection).stream()
                .filter(entry -> CONDITION
                        .matcher(filter)
                        .results()
                        .allMatch(test -> entry.path(test.group(1)).asText().equalsIgnoreCase(test.group(2))))
                .toList();
    }
}
