package io.spsync.search;

import java.util.regex.Pattern;

/** A fake's answer to a request that the service refuses. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Pattern UUID_FORM = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    public final int status;

    public Refusal(int status, String message) {
        super(message);
        this.status = status;
    }

    public static void unless(boolean holds, int status, String message) {
        if (!holds) {
            throw new Refusal(status, message);
        }
    }

    public static boolean isUuid(String text) {
        return UUID_FORM.matcher(text).matches();
    }
}
