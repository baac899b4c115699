package io.spsync.engine.events;

import io.spsync.engine.Replication;
import io.spsync.engine.naming.SnakeCase;
import io.spsync.engine.naming.Uuids;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A digest of each setting of a replication, by its key in the config. A setting at its default has none, so that a release
 * which adds one changes nothing here. The records' components are walked, so that no setting can be forgotten.
 */
final class SettingDigests {
    /** The components that the config calls otherwise. */
    private static final Map<String, String> KEYS =
            Map.of("reportingViews", "create_reporting_views", "zone", "time_zone", "scope", "sites", "name", "lists");

    private final Map<String, Set<String>> uses = new TreeMap<>();

    private SettingDigests() {}

    static Map<String, String> of(Replication replication) {
        SettingDigests all = new SettingDigests();
        all.add("", replication, Set.of("name", "origin", "sites", "defaults"));
        all.add("", replication.defaults(), Set.of());
        for (Replication.SiteRule site : replication.sites()) {
            all.add(site.shown(), site, Set.of("lists"));
            for (Replication.ListRule list : site.lists()) {
                String place = site.shown() + " " + list.name();
                all.add(place, list, Set.of("settings"));
                all.add(place, list.settings(), Set.of());
            }
        }
        Map<String, String> digests = new TreeMap<>();
        all.uses.forEach(
                (key, places) -> digests.put(key, Uuids.of(places.toString()).toString()));
        return digests;
    }

    private void add(String place, Record settings, Set<String> passedOver) {
        for (RecordComponent component : settings.getClass().getRecordComponents()) {
            String name = component.getName();
            String value = passedOver.contains(name) ? "" : text(valueOf(component, settings));
            if (!value.isEmpty()) {
                uses.computeIfAbsent(KEYS.getOrDefault(name, SnakeCase.of(name)), unused -> new TreeSet<>())
                        .add(place + " " + value);
            }
        }
    }

    private static @Nullable Object valueOf(RecordComponent component, Record settings) {
        try {
            // A list's `false` overrides the defaults, whereas a primitive's is its default.
            Object value = component.getAccessor().invoke(settings);
            return component.getType() == boolean.class && Objects.equals(value, false) ? null : value;
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("The settings are public records", e);
        }
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream().map(Object::toString).sorted().collect(Collectors.joining(","));
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(Object::toString).sorted().collect(Collectors.joining(","));
        }
        return Objects.toString(value, "");
    }
}
