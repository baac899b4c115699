package io.spsync.app.powerbi;

import java.util.Map;

/**
 * How Power Query reaches the tables of one kind of destination.
 *
 * @param parameters their values by name, in the order in which Power BI shows them
 * @param source the expression of each query's first step, which is named {@code Source}
 */
record Connector(Map<String, String> parameters, String source, Navigation navigation) {
    interface Navigation {
        /** The expression for a table or view, which may use {@code Source} and the parameters. */
        String to(String name, boolean view);
    }
}
