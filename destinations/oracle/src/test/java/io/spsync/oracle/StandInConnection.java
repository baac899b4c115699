package io.spsync.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.testkit.store.MaskedSql;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import oracle.jdbc.OracleTypes;

/** A connection to H2 with Oracle's habits: closing commits, empty text is null, and errors have ORA numbers. */
final class StandInConnection {
    private static final Map<String, String> PHRASES = Map.of(
            "^ALTER SESSION .*",
            "SET SCHEMA spsync",
            "SYS_CONTEXT\\(.*?\\)",
            "CURRENT_SCHEMA",
            "LOWER\\(",
            "public.ora_lower(",
            "NVARCHAR2",
            "VARCHAR2",
            " PURGE$",
            "",
            "TO_N?CLOB\\(NULL\\)",
            "CAST(NULL AS CLOB)",
            "TO_N?CLOB\\((?!NULL)|TO_NCHAR\\(|TO_CHAR\\((?=SUBSTR)",
            "(",
            "TO_DATE\\(\\?, '[^']*'\\)",
            "CAST(? AS DATE)",
            "TO_TIMESTAMP\\(\\?, '[^']*'\\)",
            "public.ora_timestamp(?)",
            "TO_CHAR\\(\\?\\)",
            "?");

    private final StandIn server;
    private final Connection h2;
    private boolean hasTurn;

    StandInConnection(StandIn server, Connection h2) {
        this.server = server;
        this.h2 = h2;
    }

    Connection proxy() {
        return proxy(Connection.class, (proxy, method, arguments) -> switch (method.getName()) {
            case "prepareStatement" -> prepare((String) arguments[0]);
            case "createStatement" -> plainStatement();
            case "close", "abort" -> {
                if (method.getName().equals("close") && !h2.isClosed()) {
                    h2.commit();
                }
                h2.close();
                endTurn();
                yield null;
            }
            case "commit", "rollback", "setAutoCommit" -> {
                call(h2, method, arguments);
                endTurn();
                yield null;
            }
            default -> call(h2, method, arguments);
        });
    }

    private Statement plainStatement() throws SQLException {
        Statement statement = h2.createStatement();
        return proxy(
                Statement.class,
                (proxy, method, arguments) -> method.getName().startsWith("execute")
                        ? inTurn(
                                (String) arguments[0],
                                () -> call(statement, method, new Object[] {translate((String) arguments[0])}))
                        : call(statement, method, arguments));
    }

    private Object prepare(String sql) throws Throwable {
        PreparedStatement statement = (PreparedStatement) inTurn(sql, () -> h2.prepareStatement(translate(sql)));
        return proxy(PreparedStatement.class, (proxy, method, arguments) -> {
            if (method.getName().startsWith("execute")) {
                return inTurn(sql, () -> call(statement, method, arguments));
            }
            if (method.getName().startsWith("set")) {
                statement.setObject((Integer) arguments[0], bound(method.getName(), arguments));
                return null;
            }
            return call(statement, method, arguments);
        });
    }

    /** The value as it would reach the server. */
    private Object bound(String setter, Object[] arguments) {
        return switch (setter) {
            case "setNull" -> null;
            case "setLong", "setBigDecimal" -> arguments[1];
            case "setString", "setNString" -> {
                String text = (String) arguments[1];
                boolean lossy = setter.equals("setString") && !server.isUnicode();
                yield text.isEmpty() ? null : lossy ? text.replaceAll("[^\\x00-\\xff]", "¿") : text;
            }
            default -> {
                assertThat(arguments).as(setter).hasSize(3).endsWith(OracleTypes.BINARY_DOUBLE);
                yield arguments[1];
            }
        };
    }

    private String translate(String sql) throws SQLException {
        server.hear(sql);
        MaskedSql masked = MaskedSql.of(sql);
        Grammar.check(masked.shape());
        int list = sql.lastIndexOf(" IN (");
        if (list > 0) {
            String items =
                    sql.substring(list + " IN (".length(), sql.length() - 1).replaceAll("\\([^()]*\\)", "");
            assertThat(items.replaceAll("\\([^()]*\\)", "").split(",", -1).length)
                    .as("items in a list")
                    .isLessThanOrEqualTo(1000);
        }
        if (sql.startsWith("COMMENT")) {
            String text = sql.substring(sql.indexOf(" IS '") + " IS '".length(), sql.length() - 1)
                    .replace("''", "'");
            assertThat(text.getBytes(UTF_8).length).as("bytes in a comment").isLessThanOrEqualTo(4000);
        }
        String translated = masked.text();
        for (Map.Entry<String, String> phrase : PHRASES.entrySet()) {
            translated = translated.replaceAll(phrase.getKey(), phrase.getValue());
        }
        return masked.restore(translated);
    }

    private interface Step {
        Object run() throws Throwable;
    }

    private Object inTurn(String sql, Step step) throws Throwable {
        if (!hasTurn) {
            server.turn().acquireUninterruptibly();
            hasTurn = true;
        }
        try {
            return step.run();
        } catch (SQLException failure) {
            throw failure.getClass() == SQLException.class ? failure : asOracle(failure, sql);
        } catch (RuntimeException | AssertionError refused) {
            server.complaints().add(refused + " in: " + sql);
            throw new SQLException("ORA-00900", "42000", 900);
        } finally {
            // The transaction that holds a lock stays open while others write.
            if (h2.getAutoCommit() || sql.endsWith("FOR UPDATE NOWAIT")) {
                endTurn();
            }
        }
    }

    private SQLException asOracle(SQLException failure, String sql) {
        int number = switch (failure.getErrorCode()) {
            case 42102, 42103, 42104 -> 942;
            case 42122 -> 904;
            case 23505 -> 1;
            case 42101 -> 955;
            case 42121 -> 1430;
            case 50200 -> 54;
            default -> {
                server.complaints().add(failure + " in: " + sql);
                yield 900;
            }
        };
        return new SQLException("ORA-" + number, number == 1 ? "23000" : "42000", number);
    }

    private void endTurn() {
        if (hasTurn) {
            hasTurn = false;
            server.turn().release();
        }
    }

    private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException failed) {
            throw failed.getCause();
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
