package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.JdbcFixture;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** For the real SQL engines: a report that is built on a view outlives a change of every column. */
public interface DependentViews extends UsesRig {
    @Test
    default void aDependentViewKeepsItsColumnsAndTypesThroughEveryRetype(Rig rig) throws SQLException {
        JdbcFixture store = (JdbcFixture) rig.store();
        SpList clients = rig.site().addList("Clients");
        List<ColumnSpec> kinds = List.of(
                ColumnSpec.currency(),
                ColumnSpec.number(),
                ColumnSpec.text(),
                ColumnSpec.dateTime(),
                ColumnSpec.date(),
                ColumnSpec.yesNo(),
                ColumnSpec.richText(),
                ColumnSpec.person(),
                ColumnSpec.lookup(clients));
        SpList projects = rig.site().addList("Projects");
        IntStream.range(0, kinds.size()).forEach(n -> projects.addColumn("Field" + n, kinds.get(n)));
        int item = projects.add(Values.title("Bridge").number("Field0", 1));
        rig.configure(Config::withViews).run();
        store.execute("CREATE VIEW report AS SELECT " + String.join(", ", store.columns("v_sales_projects"))
                + " FROM v_sales_projects");
        List<String> types = types(store);

        IntStream.range(0, kinds.size())
                .forEach(n -> projects.retypeColumn("Field" + n, kinds.get((n + 1) % kinds.size())));
        projects.edit(item, Values.of().number("Field0", 2.5));
        rig.run();

        assertThat(types(store)).isEqualTo(types);
        assertThat(new BigDecimal(store.query("SELECT SUM(field0) FROM report").get(0)))
                .isEqualByComparingTo("2.5");
        rig.assertVerifies();
        store.execute("DROP VIEW report");
    }

    /** What a client takes a column's type for. */
    default String typeOf(ResultSetMetaData shape, int column) throws SQLException {
        return shape.getColumnTypeName(column);
    }

    private List<String> types(JdbcFixture store) throws SQLException {
        try (Connection connection = store.connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM report")) {
            ResultSetMetaData shape = result.getMetaData();
            List<String> types = new ArrayList<>();
            for (int i = 1; i <= shape.getColumnCount(); i++) {
                types.add(shape.getColumnLabel(i) + " " + typeOf(shape, i));
            }
            return types;
        }
    }
}
