package io.spsync.graph.items;

import static java.util.Map.entry;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/** Finds the rules of a zone as SharePoint words it. An offset alone will not do, since it leaves summer time open. */
final class ExactZones {
    /** The zones whose description names no city, or first names one whose clocks differ, by the words after the offset. */
    private static final Map<String, String> REGIONS = Map.ofEntries(
            entry("Coordinated Universal Time", "UTC"),
            entry("Eastern Time (US and Canada)", "America/New_York"),
            entry("Central Time (US and Canada)", "America/Chicago"),
            entry("Mountain Time (US and Canada)", "America/Denver"),
            entry("Pacific Time (US and Canada)", "America/Los_Angeles"),
            entry("Atlantic Time (Canada)", "America/Halifax"),
            entry("Indiana (East)", "America/Indiana/Indianapolis"),
            entry("Arizona", "America/Phoenix"),
            entry("Alaska", "America/Anchorage"),
            entry("Hawaii", "Pacific/Honolulu"),
            entry("Brasilia", "America/Sao_Paulo"),
            entry("Dublin, Edinburgh, Lisbon, London", "Europe/London"));

    private ExactZones() {}

    static Optional<ZoneId> of(String description, Instant now) {
        String place = description.substring(description.indexOf(')') + 1).strip();
        return Optional.ofNullable(REGIONS.get(place.replace("&", "and")))
                .map(ZoneId::of)
                .or(() -> SiteZone.parse(description, now)
                        .flatMap(zone ->
                                zone instanceof SiteZone.Rules rules ? Optional.of(rules.zone()) : Optional.empty()));
    }
}
