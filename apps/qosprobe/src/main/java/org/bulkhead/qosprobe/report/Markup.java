package org.bulkhead.qosprobe.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.html.HtmlEscapers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.bulkhead.runtime.api.SafeText;

/** Builds HTML and SVG in which every value stays text. */
final class Markup {
    private final StringBuilder text = new StringBuilder();

    /** Each {@code {}} in the template takes the next value, escaped. A double gets one decimal. */
    Markup add(String template, Object... values) {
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
        String plain = value instanceof JsonNode ? ((JsonNode) value).asText("") : value.toString();
        return HtmlEscapers.htmlEscaper().escape(SafeText.printable(plain));
    }

    /** A style sheet of the app's own. */
    static Markup style(String name) {
        try {
            Markup sheet = new Markup();
            sheet.text.append(Resources.toString(Markup.class.getResource(name), StandardCharsets.UTF_8));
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
