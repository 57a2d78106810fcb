package org.bulkhead.northbound.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Streams;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import lombok.AccessLevel;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;

/** A value from a user, which knows its place in the document so that every refusal can name it. */
@RequiredArgsConstructor(access = AccessLevel.PRIVATE)
public final class UserInput {
    static final String BODY = "body";
    private static final int MAX_TEXT = 1_000;

    final JsonNode node;
    final String place;
    final SwitchNames switchNames;

    public static UserInput of(JsonNode document) {
        return new UserInput(document, "", SwitchNames.NONE);
    }

    /** A query or a command's arguments, as an object of strings. */
    public static UserInput of(Map<String, String> fields) {
        ObjectNode object = Json.object();
        fields.forEach(object::put);
        return of(object);
    }

    /** A query parameter or a command's argument, which is absent when null. */
    public static UserInput named(String name, String value) {
        return new UserInput(
                value == null ? MissingNode.getInstance() : TextNode.valueOf(value), name, SwitchNames.NONE);
    }

    /** The same value, in which a switch's port may be written as {@code s4/7}. */
    public UserInput knowing(SwitchNames names) {
        return new UserInput(node, place, names);
    }

    /** Requires an object with no fields but these. A misspelt field must not silently mean "no restriction". */
    public UserInput withFields(String... known) {
        if (!node.isObject()) {
            throw invalid("expected an object");
        }
        unknownFields(Arrays.asList(known)).findFirst().ifPresent(refusal -> {
            throw refusal;
        });
        return this;
    }

    Stream<ApiException> unknownFields(List<String> known) {
        return Streams.stream(node.fieldNames())
                .filter(name -> !known.contains(name))
                .map(SafeText::quoted)
                .map(shown -> field(shown.substring(1, shown.length() - 1))
                        .invalid("unknown field; the known ones are " + String.join(", ", known)));
    }

    /**
     * Binds a request to a class whose fields hold their defaults. {@code @JsonProperty(required = true)} and {@link Bounds}
     * add checks. The values are read as leniently as by the methods below.
     */
    public <T> T as(Class<T> type) {
        return RequestBinder.bind(required(), type);
    }

    /** Finds all that {@link #as} would refuse, where that stops at the first error. */
    public void findErrors(Class<?> type, InputErrors errors) {
        RequestBinder.findErrors(this, type, errors);
    }

    public UserInput required() {
        if (!isPresent()) {
            throw invalid("required");
        }
        return this;
    }

    public UserInput field(String name) {
        return new UserInput(node.path(name), place.isEmpty() ? name : place + "." + name, switchNames);
    }

    UserInput item(int index) {
        return new UserInput(node.path(index), place + "[" + index + "]", switchNames);
    }

    public boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    public <T> Optional<T> optional(Function<UserInput, T> reader) {
        return isPresent() ? Optional.of(reader.apply(this)) : Optional.empty();
    }

    /** The items of a list. An absent value is an empty list, and a single value a list of one. */
    public <T> List<T> list(int max, Function<UserInput, T> reader) {
        if (!node.isArray()) {
            return optional(reader).map(List::of).orElse(List.of());
        }
        if (node.size() > max) {
            throw invalid(node.size() + " entries are more than the limit of " + max);
        }
        List<T> items = new ArrayList<>(node.size());
        for (int i = 0; i < node.size(); i++) {
            items.add(reader.apply(item(i)));
        }
        return List.copyOf(items);
    }

    public <T> List<T> nonEmptyList(int max, Function<UserInput, T> reader) {
        List<T> items = list(max, reader);
        if (items.isEmpty()) {
            throw invalid("at least one is required");
        }
        return items;
    }

    /** A string or a number, without the white space around it. */
    public String text() {
        if (!required().node.isTextual() && !node.isNumber()) {
            throw invalid("expected a string or a number");
        }
        String text = node.asText().strip();
        if (text.length() > MAX_TEXT) {
            throw invalid("longer than the limit of " + MAX_TEXT + " characters");
        }
        return text;
    }

    /** A whole number, with or without quotes. "80.0" is one, but not "1.000", which may mean a thousand. */
    public long number(long min, long max) {
        String text = text().replaceFirst("\\.0$", "");
        if (!text.matches("-?[0-9]{1,18}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
            throw isNot("a whole number from " + min + " to " + max);
        }
        return Long.parseLong(text);
    }

    public int integer(int min, int max) {
        return (int) number(min, max);
    }

    /** The whole number in a field of this object, or the usual one if that is absent. */
    public int integerOr(String name, int usual, int min, int max) {
        return field(name).optional(value -> value.integer(min, max)).orElse(usual);
    }

    public boolean bool() {
        String text = node.isBoolean() ? node.asText() : text().toLowerCase(Locale.ROOT);
        if (!text.matches("true|false")) {
            throw isNot("true or false");
        }
        return Boolean.parseBoolean(text);
    }

    /** An ISO 8601 time with its zone, in milliseconds since the epoch. */
    public long time() {
        try {
            return OffsetDateTime.parse(text()).toInstant().toEpochMilli();
        } catch (DateTimeParseException | ArithmeticException e) {
            throw isNot("a time such as 2030-01-31T08:00:00Z");
        }
    }

    /** A day in ISO 8601. */
    public LocalDate date() {
        try {
            return LocalDate.parse(text());
        } catch (DateTimeParseException e) {
            throw isNot("a date such as 2030-01-31");
        }
    }

    /** The constant that prints as this text, in any case. */
    public <E extends Enum<E>> E oneOf(Class<E> type) {
        String text = text();
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.toString().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> isNot("one of " + Arrays.toString(type.getEnumConstants())));
    }

    public ApiException isNot(String expected) {
        return invalid(SafeText.quoted(node.asText()) + " is not " + expected);
    }

    public ApiException invalid(String cause) {
        return ApiException.invalid(place.isEmpty() ? BODY : place, cause);
    }
}
