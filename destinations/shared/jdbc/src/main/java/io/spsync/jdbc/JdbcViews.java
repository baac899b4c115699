package io.spsync.jdbc;

import io.spsync.core.destination.View;
import io.spsync.core.destination.Views;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.SqlFault;
import java.util.Optional;

/** Creates and drops views, and leaves a table of the same name alone. */
record JdbcViews(Transactions.SchemaChanges changes, String location) implements Views {
    @Override
    public void put(View view) {
        String action = "create the view " + view.name();
        changes.make(action, session -> {
            Optional<CatalogEntry> stored = CatalogEntry.find(session, view.name());
            if (stored.filter(CatalogEntry::isTable).isPresent()) {
                throw new Diagnosis(SqlFault.NOT_A_VIEW, view.name()).toException(action, location);
            }
            session.execute(session.dialect().putView(session, view, stored.isPresent()));
        });
    }

    @Override
    public void drop(String name) {
        changes.make("drop the view " + name, session -> {
            if (CatalogEntry.find(session, name)
                    .filter(entry -> !entry.isTable())
                    .isPresent()) {
                session.execute(session.dialect().dropView(name));
            }
        });
    }
}
