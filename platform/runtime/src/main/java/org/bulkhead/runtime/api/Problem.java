package org.bulkhead.runtime.api;

/** A refusal whose message is meant for the person who asked. Its code is an HTTP status. */
public final class Problem extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int code;

    private Problem(int code, String message) {
        super(message);
        this.code = code;
    }

    /** One that was raised on another node. */
    public static Problem of(int code, String message) {
        return new Problem(code, message);
    }

    /** Bad input. The message starts with the field, so that a reader knows where to look. */
    public static Problem invalid(String field, String cause) {
        return new Problem(400, field + ": " + cause);
    }

    public static Problem unauthenticated(String message) {
        return new Problem(401, message);
    }

    public static Problem forbidden(String message) {
        return new Problem(403, message);
    }

    public static Problem notFound(String message) {
        return new Problem(404, message);
    }

    public static Problem conflict(String message) {
        return new Problem(409, message);
    }

    /** The caller edited something that has changed since they read it. */
    public static Problem stale(String message) {
        return new Problem(412, message);
    }

    public static Problem tooLarge(String message) {
        return new Problem(413, message);
    }

    public static Problem tooMany(String message) {
        return new Problem(429, message);
    }

    public static Problem unavailable(String message) {
        return new Problem(503, message);
    }

    public int code() {
        return code;
    }
}
