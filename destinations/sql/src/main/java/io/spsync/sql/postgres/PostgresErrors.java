package io.spsync.sql.postgres;

import io.spsync.core.net.Network;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.SqlFault;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** What an SQLSTATE means for a run. */
final class PostgresErrors {
    private PostgresErrors() {}

    static Diagnosis diagnose(SQLException failure) {
        String state = Objects.requireNonNullElse(failure.getSQLState(), "XX000");
        ServerErrorMessage server = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        SqlFault fault = server == null ? ofDriver(failure, state) : ofServer(state);
        // A pooler gives all of its own errors one state.
        if (server != null
                && state.equals("08P01")
                && String.valueOf(server.getMessage()).matches(".*(authentication failed|no such (user|database)).*")) {
            fault = SqlFault.LOGIN;
        }
        String words = "";
        // Messages of these classes name objects and limits. Those of others, a trigger's above all, may quote a row.
        if (server != null && state.matches("(08|23|25|28|2B|3D|3F|42|53|54|55|57)...")) {
            words = ": " + server.getMessage();
        } else if (server == null && (fault == SqlFault.TLS || fault == SqlFault.LOGIN)) {
            words = ": " + failure.getMessage();
        } else if (failure.getCause() instanceof IOException network) {
            words = ": " + Network.describe(network);
        }
        return new Diagnosis(fault, "SQLSTATE " + state + words);
    }

    private static SqlFault ofDriver(SQLException failure, String state) {
        if (Diagnosis.isTlsFailure(failure)) {
            return SqlFault.TLS;
        }
        // The driver translates its messages, but keeps these words.
        String message = String.valueOf(failure.getMessage());
        if (message.matches("(?is).*(\\bSSL\\b|hostnameverifier|channel.?binding).*") && state.startsWith("08")) {
            boolean brokeOff = failure.getCause() instanceof IOException && !message.contains("certificate");
            return brokeOff ? SqlFault.UNREACHABLE : SqlFault.TLS;
        }
        return state.equals("08004") ? SqlFault.LOGIN : ofServer(state);
    }

    private static SqlFault ofServer(String state) {
        return switch (state) {
            case "40001", "40P01" -> SqlFault.DEADLOCK;
            case "55P03", "57014" -> SqlFault.BUSY;
            case "53100" -> SqlFault.FULL;
            case "53000", "53200", "53300", "53400" -> SqlFault.OVERLOADED;
            case "28000", "28P01", "3D000" -> SqlFault.LOGIN;
            case "42501" -> SqlFault.PRIVILEGE;
            case "25006" -> SqlFault.READ_ONLY;
            case "54000", "54011" -> SqlFault.TOO_WIDE;
            case "22P05" -> SqlFault.ENCODING;
            case "2BP01" -> SqlFault.DEPENDENT;
            case "42809" -> SqlFault.NOT_A_TABLE;
            case "42P01", "3F000" -> SqlFault.MISSING_TABLE;
            case "42703" -> SqlFault.MISSING_COLUMN;
            case "23505" -> SqlFault.DUPLICATE;
            default -> state.matches("08...|57P0.|25P0[34]") ? SqlFault.UNREACHABLE : SqlFault.REJECTED;
        };
    }
}
