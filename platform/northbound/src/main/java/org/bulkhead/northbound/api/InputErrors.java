package org.bulkhead.northbound.api;

import com.google.common.collect.Iterables;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.List;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** Collects what is wrong with a document, so that its author can mend all of it at once. */
public final class InputErrors {
    private static final int MAX_LISTED = 100;

    private final List<String> messages = new ArrayList<>();

    public void add(String field, String cause) {
        add(field + ": " + cause);
    }

    /** Takes a message that begins with its field. */
    public void add(String message) {
        if (!isFull()) {
            messages.add(SafeText.printable(message));
        }
    }

    /** Runs a check, and returns whether it passed. */
    public boolean attempt(Runnable check) {
        try {
            check.run();
            return true;
        } catch (ApiException e) {
            e.getMessage().lines().forEach(this::add);
            return false;
        }
    }

    public boolean isFull() {
        return messages.size() > MAX_LISTED;
    }

    public List<String> messages() {
        return List.copyOf(messages);
    }

    public void throwIfAny() {
        if (!messages.isEmpty()) {
            throw refusal();
        }
    }

    /** Its message has a line for each error. */
    public ApiException refusal() {
        String listed = String.join("\n", Iterables.limit(messages, MAX_LISTED));
        return ApiException.of(HttpURLConnection.HTTP_BAD_REQUEST, listed + (isFull() ? "\nand more errors" : ""));
    }
}
