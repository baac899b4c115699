package io.spsync.oracle;

import java.sql.Connection;
import java.sql.SQLException;

/** Where connections come from. Its {@code toString} is for people to read, and holds no secret. */
interface OracleConnector {
    Connection connect() throws SQLException;
}
