package io.spsync.app.desktop.store;

import static java.util.Objects.requireNonNull;

import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sample tenant. It comes back on its old port and with its old edits, so that copies and exports go on working. */
public final class SampleTenant implements AutoCloseable {
    private static final int FORMAT = 1;

    private final JsonFile<Place> file;
    private @Nullable Serving serving;

    record Place(int format, int port, int days) {}

    private record Serving(SampleCompany company, SandboxServer server) {}

    SampleTenant(Path file) {
        this.file = new JsonFile<>(file, Place.class);
    }

    public void start() {
        serving();
    }

    /** Its sites, with no list chosen. */
    public List<SiteEntry> sites() {
        return offered()
                .map(site ->
                        SiteEntry.at(site.url()).with("time_zone", site.zone().getId()))
                .toList();
    }

    public Titles titles() {
        return new Titles(offered().collect(Collectors.toMap(Site::url, Site::title)));
    }

    /** Makes a working day's edits, and returns a sentence for each. */
    public synchronized List<String> passDay() {
        SampleCompany company = serving().company();
        Place place = place();
        file.write(new Place(FORMAT, place.port(), place.days() + 1));
        return company.applyDaysEdits();
    }

    Settings signIn() {
        return Settings.NONE
                .with("auth", Settings.NONE.with("method", "token").with("token", SandboxServer.TOKEN))
                .with("graph_url", "http://127.0.0.1:" + place().port() + "/v1.0");
    }

    @Override
    public synchronized void close() {
        if (serving != null) {
            serving.server().close();
        }
    }

    private synchronized Serving serving() {
        if (serving == null) {
            Place place = place();
            SampleCompany company = new SampleCompany();
            for (int day = 0; day < place.days(); day++) {
                company.applyDaysEdits();
            }
            SandboxServer server;
            try {
                server = SandboxServer.start(company.tenant(), place.port());
            } catch (UncheckedIOException portTaken) {
                server = SandboxServer.start(company.tenant());
            }
            serving = new Serving(company, server);
            file.write(new Place(FORMAT, URI.create(server.origin()).getPort(), place.days()));
        }
        return requireNonNull(serving);
    }

    private Place place() {
        return file.read().orElse(new Place(FORMAT, 0, 0));
    }

    private Stream<Site> offered() {
        SampleCompany company = serving().company();
        return Stream.of(company.sales(), company.hr());
    }
}
