package org.bulkhead.northbound.api;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.karaf.shell.api.action.Option;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** A command that prints a page of a list, with the REST API's filters and paging. Most extend {@link ListCommand}. */
public abstract class PageCommand extends ShellCommand {
    @Option(name = "-q", aliases = "--search", description = "Only rows that contain all these words")
    private String search;

    @Option(name = "-w", aliases = "--where", multiValued = true, description = "Only rows with FIELD=VALUE")
    private List<String> where;

    @Option(name = "--offset", description = "Skip this many rows")
    private String offset;

    @Option(name = "--limit", description = "Print at most this many rows")
    private String limit;

    final String name;
    private final List<String> columns;

    protected PageCommand(String name, String... columns) {
        this.name = name;
        this.columns = List.of(columns);
    }

    protected abstract JsonNode page(Map<String, String> query);

    @Override
    protected final void run() {
        Map<String, String> query = new LinkedHashMap<>();
        query.put("q", search);
        query.put("offset", offset);
        query.put("limit", limit);
        query.values().removeIf(value -> value == null);
        for (String condition : where == null ? List.<String>of() : where) {
            String[] parts = condition.split("=", 2);
            if (parts.length < 2) {
                throw ApiException.invalid("--where", SafeText.quoted(condition) + " is not FIELD=VALUE");
            }
            query.put(parts[0], parts[1]);
        }
        JsonNode page = page(query);
        List<String> lines = TextTable.of(page.path(name), columns);
        if (page.path("more").asBoolean()) {
            lines.add("There are more; use --offset and --limit.");
        }
        print(page, lines);
    }
}
