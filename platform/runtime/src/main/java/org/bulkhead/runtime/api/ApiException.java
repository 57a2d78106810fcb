package org.bulkhead.runtime.api;

/** A refusal whose message is meant for the person who asked. Its code is an HTTP status. */
public final class ApiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int code;

    private ApiException(int code, String message) {
        super(message);
        this.code = code;
    }

    /** One that was raised on another node. */
    public static ApiException of(int code, String message) {
        return new ApiException(code, message);
    }

    /** Bad input. The message starts with the field, so that a reader knows where to look. */
    public static ApiException invalid(String field, String cause) {
        return new ApiException(400, field + ": " + cause);
    }

    public static ApiException unauthenticated(String message) {
        return new ApiException(401, message);
    }

    public static ApiException forbidden(String message) {
        return new ApiException(403, message);
    }

    public static ApiException notFound(String message) {
        return new ApiException(404, message);
    }

    public static ApiException conflict(String message) {
        return new ApiException(409, message);
    }

    /** The caller edited something that has changed since they read it. */
    public static ApiException stale(String message) {
        return new ApiException(412, message);
    }

    public static ApiException tooLarge(String message) {
        return new ApiException(413, message);
    }

    public static ApiException tooMany(String message) {
        return new ApiException(429, message);
    }

    public static ApiException unavailable(String message) {
        return new ApiException(503, message);
    }

    public int code() {
        return code;
    }
}
