package io.spsync.app.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.SiteGroup;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.graph.PastedUrl;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the config's choice of sites, lists and columns in the recording's names. A pattern cannot match those, so it
 * gives way to what it matched.
 */
final class ConfigScrubber {
    private final NameScrubber names;
    private final Inventory inventory;
    private final Set<String> urls = new TreeSet<>();

    ConfigScrubber(NameScrubber names, Inventory inventory, List<Exchange> exchanges) {
        this.names = names;
        this.inventory = inventory;
        exchanges.forEach(exchange -> collectUrls(exchange.body()));
    }

    JsonNode scrub(Replication replication) {
        ObjectNode config = Json.NODES.objectNode();
        config.putArray("sites")
                .addAll(replication.sites().stream().map(this::site).toList());
        ObjectNode defaults = settings(replication.defaults());
        if (!defaults.isEmpty()) {
            config.set("defaults", defaults);
        }
        choice(config, "deletes", replication.deletes());
        Optional.ofNullable(replication.purgeDeletedAfter())
                .ifPresent(period -> config.put("purge_deleted_after", period.toDays() + "d"));
        return config.put("create_reporting_views", replication.reportingViews());
    }

    private ObjectNode site(SiteRule rule) {
        ObjectNode site = Json.NODES.objectNode();
        SiteGroup group = rule.group();
        if (group == null) {
            site.put(rule.address() instanceof SiteAddress.Id ? "id" : "url", address(rule.address()));
        } else {
            group(site, group);
        }
        Optional.ofNullable(rule.prefix()).ifPresent(prefix -> site.put("prefix", names.name(prefix)));
        Optional.ofNullable(rule.zone()).ifPresent(zone -> site.put("time_zone", zone.getId()));
        for (Replication.ListRule list : rule.lists()) {
            site.withArrayProperty("lists").add(settings(list.settings()).put("name", names.name(list.name())));
        }
        texts(
                site,
                "exclude_lists",
                rule.excludeLists().stream().flatMap(word -> exclusion(word, inventory.allLists())));
        choice(site, "new_lists", rule.newLists());
        texts(site, "add_lists", rule.addLists().stream().map(names::name));
        return site;
    }

    private void group(ObjectNode site, SiteGroup group) {
        texts(site, "match", group.match().stream().flatMap(this::matched));
        texts(site, "urls", group.urls().stream().map(this::address));
        SiteGroup.Register register = group.register();
        if (register != null) {
            site.putObject("from_list")
                    .put("site", address(register.site()))
                    .put("list", names.name(register.list()))
                    .put("column", names.name(register.column()));
        }
        texts(site, "exclude_sites", group.excludeSites().stream().flatMap(this::excludedSites));
        site.put("subsites", group.subsites());
    }

    private Stream<String> matched(String pattern) {
        List<String> sites = urls.stream()
                .filter(url -> SiteSample.matches(pattern, url))
                .map(names::url)
                .toList();
        return sites.isEmpty() ? Stream.of("https://" + names.host(pattern) + "/sites/*") : sites.stream();
    }

    private Stream<String> excludedSites(String word) {
        return new ConfigWord(word).isPattern()
                ? urls.stream().filter(url -> SiteSample.covers(word, url)).map(url -> patternFor(names.url(url)))
                : Stream.of(address(new SiteAddress.Url(word)));
    }

    private ObjectNode settings(ListSettings settings) {
        ObjectNode list = Json.NODES.objectNode();
        Optional.ofNullable(settings.table()).ifPresent(table -> list.put("table", names.name(table)));
        texts(list, "include_columns", settings.includeColumns().stream().map(names::name));
        texts(
                list,
                "exclude_columns",
                settings.excludeColumns().stream().flatMap(word -> exclusion(word, inventory.allColumns())));
        texts(list, "add_columns", settings.addColumns().stream().map(names::name));
        settings.renameColumns()
                .forEach((column, name) ->
                        list.withObjectProperty("rename_columns").put(names.name(column), names.name(name)));
        choice(list, "column_names", settings.columnNames());
        choice(list, "readers_see", settings.readersSee());
        choice(list, "new_columns", settings.newColumns());
        choice(list, "on_retype", settings.onRetype());
        Optional.ofNullable(settings.localTimes()).ifPresent(on -> list.put("local_times", on));
        Optional.ofNullable(settings.plainText()).ifPresent(on -> list.put("plain_text", on));
        Optional.ofNullable(settings.managedMetadata()).ifPresent(on -> list.put("managed_metadata", on));
        Optional.ofNullable(settings.history()).ifPresent(on -> list.put("history", on));
        Optional.ofNullable(settings.permissions()).ifPresent(on -> list.put("permissions", on));
        return list;
    }

    private Stream<String> exclusion(String text, Stream<JsonNode> definitions) {
        ConfigWord word = new ConfigWord(text);
        return word.isPattern()
                ? definitions
                        .filter(word::matches)
                        .map(each -> patternFor(names.name(each.path("name").asText())))
                : Stream.of(names.name(text));
    }

    /** Unlike the name itself, it is no typo where it matches nothing. */
    private static String patternFor(String name) {
        int last = Math.max(name.length() - 1, 0);
        return name.substring(0, last) + "*" + name.substring(last);
    }

    private String address(SiteAddress address) {
        if (address instanceof SiteAddress.Id) {
            return names.id(address.text().replace(" ", ""));
        }
        PastedUrl url = PastedUrl.parse(address.text());
        return names.url(Objects.requireNonNullElse(url.link(), url.plain()));
    }

    private void collectUrls(JsonNode node) {
        if (node.asText().startsWith("https://")) {
            urls.add(node.asText());
        }
        node.forEach(this::collectUrls);
    }

    private static void texts(ObjectNode section, String key, Stream<String> texts) {
        texts.distinct().forEach(text -> section.withArrayProperty(key).add(text));
    }

    private static void choice(ObjectNode section, String key, @Nullable Enum<?> value) {
        if (value != null) {
            section.put(key, value.name().toLowerCase(Locale.ROOT));
        }
    }
}
