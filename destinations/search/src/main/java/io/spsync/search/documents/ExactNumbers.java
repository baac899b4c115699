package io.spsync.search.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.http.RestJson;
import java.math.BigDecimal;
import java.util.Map;

/**
 * Keeps the digits that a store of 64-bit floats would lose. Weaviate holds even integers so, and a fast JSON parser
 * may miss a long float's last bit. Such numbers are stored as numbers, and again as text in one more field.
 */
public final class ExactNumbers {
    public static final String FIELD = "sp_exact";

    private static final int SURE_DIGITS = 14;
    private static final int SURE_SCALE = 22;
    private static final int DRIFT_IN_ULPS = 4;

    private ExactNumbers() {}

    public static boolean survivesAsFloat(JsonNode number) {
        BigDecimal value = new BigDecimal(number.asText()).stripTrailingZeros();
        return value.precision() <= SURE_DIGITS
                && Math.abs(value.scale()) <= SURE_SCALE
                && BigDecimal.valueOf(number.doubleValue()).compareTo(value) == 0;
    }

    public static ObjectNode keep(ObjectNode cells) {
        ObjectNode exact = RestJson.object();
        for (Map.Entry<String, JsonNode> cell : cells.properties()) {
            JsonNode value = cell.getValue();
            if (value.isNumber() && !survivesAsFloat(value)) {
                exact.put(cell.getKey(), value.asText());
            }
            if (value.isBigDecimal()) {
                cell.setValue(cells.numberNode(value.doubleValue()));
            }
        }
        return exact.isEmpty() ? cells : cells.put(FIELD, exact.toString());
    }

    /** A number that someone has changed since stays as they left it. */
    public static ObjectNode restore(ObjectNode cells) {
        if (cells.has(FIELD)) {
            for (Map.Entry<String, JsonNode> exact :
                    RestJson.parse(cells.path(FIELD).asText().getBytes(UTF_8)).properties()) {
                JsonNode stored = cells.path(exact.getKey());
                double kept = exact.getValue().asDouble();
                if (stored.isNumber() && Math.abs(stored.doubleValue() - kept) <= DRIFT_IN_ULPS * Math.ulp(kept)) {
                    cells.set(exact.getKey(), exact.getValue());
                }
            }
        }
        return cells;
    }
}
