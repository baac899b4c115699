package io.spsync.core.source;

import io.spsync.core.destination.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** A number as a lookup shows it and as a mask hashes it. The two must agree, so that their hashes join. */
public final class NumberText {
    private static final int MAX_PLAIN_SCALE = 400;

    private NumberText() {}

    public static String of(BigDecimal number) {
        BigDecimal shortest = number.stripTrailingZeros();
        return Math.abs(shortest.scale()) > MAX_PLAIN_SCALE ? shortest.toString() : shortest.toPlainString();
    }

    /** Rounds as the amount's own column does. */
    public static String ofAmount(BigDecimal amount) {
        boolean rounds = amount.scale() > DataType.DECIMAL_SCALE && amount.scale() <= MAX_PLAIN_SCALE;
        return of(rounds ? amount.setScale(DataType.DECIMAL_SCALE, RoundingMode.HALF_UP) : amount);
    }
}
