package org.bulkhead.northbound.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.bulkhead.runtime.api.SafeText;

/** Builds HTML and SVG in which every value stays text. */
public final class Markup {
    private final StringBuilder text = new StringBuilder();

    /** Each {@code {}} in the template takes the next value, escaped. A double gets one decimal. */
    public Markup add(String template, Object... values) {
        List<String> parts = Splitter.on("{}").splitToList(template);
        text.append(parts.get(0));
        for (int i = 0; i < values.length; i++) {
            text.append(escaped(values[i])).append(parts.get(i + 1));
        }
        return this;
    }

    private static String escaped(Object value) {
        if (value instanceof Markup) {
            return value.toString();
        }
        if (value instanceof Double) {
            return String.format(Locale.ROOT, "%.1f", value);
        }
        String plain = value instanceof JsonNode ? ((JsonNode) value).asText("") : Objects.toString(value, "");
        return HtmlEscapers.htmlEscaper().escape(SafeText.printable(plain));
    }

    /** A style element with the resource that lies beside the class. */
    public static Markup style(Class<?> owner, String name) {
        try {
            Markup sheet = new Markup();
            sheet.text.append(Resources.toString(owner.getResource(name), StandardCharsets.UTF_8));
            return new Markup().add("<style>{}</style>", sheet);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
