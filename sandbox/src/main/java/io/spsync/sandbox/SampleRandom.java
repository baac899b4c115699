package io.spsync.sandbox;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The sample company's staff, and seeded choices among them and anything else. */
final class SampleRandom {
    private static final List<String> GIVEN_NAMES =
            List.of("Ana", "Bo", "Chloé", "Dev", "Elif", "Femi", "Greta", "Hiro");
    private static final List<String> FAMILY_NAMES = List.of("Diaz", "Lindqvist", "Okafor", "Novak", "Tanaka");

    final List<Principal> staff = new ArrayList<>();

    private final Random random = new Random(2026);
    private final ManualClock clock;

    SampleRandom(Tenant tenant, ManualClock clock) {
        this.clock = clock;
        for (int i = 0; i < GIVEN_NAMES.size() * FAMILY_NAMES.size(); i++) {
            String name = GIVEN_NAMES.get(i % GIVEN_NAMES.size()) + " " + FAMILY_NAMES.get(i % FAMILY_NAMES.size());
            staff.add(tenant.addPerson(name, slug(name, ".") + "@contoso.com"));
        }
    }

    static String slug(String name, String separator) {
        return name.toLowerCase(Locale.ROOT).replace('é', 'e').replaceAll("[^a-z0-9]+", separator);
    }

    /** Starts an item, a little later than the last, by one of the sales team. */
    Values item(String title) {
        clock.advance(Duration.ofMinutes(between(20, 400)));
        return Values.title(title).by(seller());
    }

    Principal seller() {
        return staff.get(random.nextInt(8));
    }

    int between(int low, int high) {
        return low + random.nextInt(high - low + 1);
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    /** From one to {@code most} different options. */
    <T> List<T> some(List<T> options, int most) {
        var shuffled = new ArrayList<>(options);
        Collections.shuffle(shuffled, random);
        return List.copyOf(shuffled.subList(0, between(1, most)));
    }

    Instant now() {
        return clock.instant();
    }

    LocalDate daysFromNow(int low, int high) {
        return LocalDate.ofInstant(now(), ZoneOffset.UTC).plusDays(between(low, high));
    }
}
