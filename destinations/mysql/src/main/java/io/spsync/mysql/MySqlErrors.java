package io.spsync.mysql;

import io.spsync.core.net.Network;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.SqlFault;
import java.io.IOException;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Set;

/** What an error's number means for a run. */
final class MySqlErrors {
    /** Their messages name users, objects and limits. Those of others may quote a row. */
    private static final Set<SqlFault> SAFE_TO_QUOTE = EnumSet.of(
            SqlFault.LOGIN,
            SqlFault.TLS,
            SqlFault.PRIVILEGE,
            SqlFault.READ_ONLY,
            SqlFault.OVERLOADED,
            SqlFault.MISSING_TABLE,
            SqlFault.MISSING_COLUMN);

    private MySqlErrors() {}

    static Diagnosis diagnose(SQLException failure) {
        int number = failure.getErrorCode();
        SqlFault fault = number > 0 ? ofServer(number) : ofDriver(failure);
        String detail = number > 0 ? "error " + number : "SQLSTATE " + failure.getSQLState();
        if (SAFE_TO_QUOTE.contains(fault)) {
            detail += ": "
                    + String.valueOf(failure.getMessage())
                            .replaceFirst("^\\(conn=\\d+\\) ", "")
                            .split("\n")[0];
        } else if (failure.getCause() instanceof IOException network) {
            detail += ": " + Network.describe(network);
        }
        return new Diagnosis(fault, detail);
    }

    static boolean serverLacksTls(SQLException failure) {
        return String.valueOf(failure.getMessage()).contains("ssl not enabled in the server");
    }

    private static SqlFault ofDriver(SQLException failure) {
        if (Diagnosis.isTlsFailure(failure)) {
            return SqlFault.TLS;
        }
        String message = String.valueOf(failure.getMessage());
        if (serverLacksTls(failure)
                || message.matches(
                        "(?s).*(SSL hostname|Self signed|SSL is not enabled|SSL protocol|keyStore|RSA public key).*")) {
            return SqlFault.TLS;
        }
        if (message.contains("authentication protocol")) {
            return SqlFault.LOGIN;
        }
        return String.valueOf(failure.getSQLState()).startsWith("08") ? SqlFault.UNREACHABLE : SqlFault.REJECTED;
    }

    private static SqlFault ofServer(int number) {
        return switch (number) {
            case 1213 -> SqlFault.DEADLOCK;
            // A lock or a statement timed out, or was ended by someone.
            case 1205, 1317, 1969, 3024 -> SqlFault.BUSY;
            case 1021, 1114 -> SqlFault.FULL;
            case 1037, 1038, 1040, 1041, 1135, 1203, 1226 -> SqlFault.OVERLOADED;
            // A shutdown, a broken link, a node that is not ready, a killed or an idle connection.
            case 1047, 1053, 1152, 1158, 1159, 1160, 1161, 1927, 4031 -> SqlFault.UNREACHABLE;
            case 1045, 1129, 1130, 1698, 1820, 1862, 3118, 4151 -> SqlFault.LOGIN;
            case 3159 -> SqlFault.TLS;
            case 1044, 1142, 1143, 1227 -> SqlFault.PRIVILEGE;
            case 1290, 1792, 1836 -> SqlFault.READ_ONLY;
            case 1117, 1118, 4092 -> SqlFault.TOO_WIDE;
            case 1366 -> SqlFault.ENCODING;
            case 1217, 1451, 3730 -> SqlFault.DEPENDENT;
            case 1347, 1965 -> SqlFault.NOT_A_TABLE;
            case 1049, 1146 -> SqlFault.MISSING_TABLE;
            case 1054 -> SqlFault.MISSING_COLUMN;
            case 1062 -> SqlFault.DUPLICATE;
            default -> SqlFault.REJECTED;
        };
    }
}
