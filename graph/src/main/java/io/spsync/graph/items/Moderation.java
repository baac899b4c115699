package io.spsync.graph.items;

import io.spsync.core.source.BuiltIns;
import io.spsync.core.source.SourceColumn;

/** Names the verdicts of content approval, which SharePoint stores as numbers. */
final class Moderation {
    private Moderation() {}

    static boolean isStatus(SourceColumn column) {
        return column.name().equals(BuiltIns.MODERATION_STATUS);
    }

    /** Takes {@code 2}, {@code 2.0} and {@code 2;#Pending}. Any other text is kept as it came. */
    static String status(String sent) {
        return switch (sent.replaceFirst("(\\.0+|;#.*)$", "")) {
            case "0" -> BuiltIns.APPROVED;
            case "1" -> "Rejected";
            case "2" -> "Pending";
            case "3" -> "Draft";
            case "4" -> "Scheduled";
            default -> sent;
        };
    }
}
