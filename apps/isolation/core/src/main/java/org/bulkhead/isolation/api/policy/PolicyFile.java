package org.bulkhead.isolation.api.policy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import lombok.RequiredArgsConstructor;
import org.bulkhead.northbound.api.InputErrors;
import org.bulkhead.northbound.api.SwitchNames;
import org.bulkhead.northbound.api.UserDocument;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** Reads a policy that a person wrote. A refusal lists all errors, each with its entry's name and its line. */
@RequiredArgsConstructor
public final class PolicyFile {
    private static final Pattern ENTRY = Pattern.compile("\\b([a-zA-Z]+)\\[(\\d+)]");
    /** The entry, or the field of the document itself, that an error begins with. */
    private static final Pattern OWNER = Pattern.compile("([a-zA-Z]+)(?:\\[(\\d+)])?");

    private static final Pattern MISSING_NAME = Pattern.compile(" is named (\".*\")$");

    private final UserDocument file;

    public Policy read(SwitchNames switches) {
        UserInput input = UserInput.of(file.tree).knowing(switches);
        try {
            return Policy.read(input);
        } catch (ApiException first) {
            InputErrors errors = new InputErrors();
            if (!first.getMessage().startsWith("version: ")) {
                input.findErrors(PolicyDocument.class, errors);
            }
            if (errors.messages().isEmpty()) {
                throw locate(first);
            }
            if (file.tree.isObject() && !errors.isFull()) {
                checkTheRest(switches, errors);
            }
            throw locate(errors.refusal());
        }
    }

    /** Runs a further check of the policy, whose refusal then gives the lines too. */
    public void check(Runnable check) {
        try {
            check.run();
        } catch (ApiException e) {
            throw locate(e);
        }
    }

    private ApiException locate(ApiException refusal) {
        Map<String, String> fields =
                Maps.toMap(refusal.getMessage().lines().collect(Collectors.toList()), error -> error.split(": ", 2)[0]);
        Map<String, Integer> lines = file.linesOf(Set.copyOf(fields.values()));
        String located = fields.keySet().stream()
                .sorted(Comparator.comparing(
                        error -> error.contains(": ") ? lines.get(fields.get(error)) : Integer.MAX_VALUE))
                .map(error -> !error.contains(": ")
                        ? error
                        : error + " ("
                                + nameOfEntry(error).map(name -> name + ", ").orElse("") + "line "
                                + lines.get(fields.get(error)) + ")")
                .collect(Collectors.joining("\n"));
        return ApiException.of(refusal.code(), located);
    }

    /** Checks the entries that could be read against each other, as if the others were not there. */
    private void checkTheRest(SwitchNames switches, InputErrors errors) {
        SetMultimap<String, Integer> faulty = HashMultimap.create();
        Set<String> unreadNames = new HashSet<>();
        ObjectNode rest = file.tree.deepCopy();
        for (String error : errors.messages()) {
            Matcher owner = OWNER.matcher(error);
            if (owner.lookingAt() && owner.group(2) == null) {
                rest.remove(owner.group(1));
            } else if (owner.lookingAt()) {
                faulty.put(owner.group(1), Integer.parseInt(owner.group(2)));
            }
            nameOfEntry(error).ifPresent(unreadNames::add);
        }
        ListMultimap<String, Integer> places = ArrayListMultimap.create();
        for (String list : faulty.keySet()) {
            ArrayNode kept = rest.putArray(list);
            IntStream.range(0, file.tree.get(list).size())
                    .filter(index -> !faulty.containsEntry(list, index))
                    .forEach(index -> {
                        kept.add(file.tree.get(list).get(index));
                        places.put(list, index);
                    });
        }
        InputErrors more = new InputErrors();
        more.attempt(() -> Policy.read(UserInput.of(rest).knowing(switches)));
        more.messages().stream()
                .filter(error -> !followsFrom(error, unreadNames))
                .map(error -> ENTRY.matcher(error).replaceAll(entry -> renumber(entry, places)))
                .forEach(errors::add);
    }

    /** Such an error may be only because a faulty entry was left out. */
    private static boolean followsFrom(String error, Set<String> unreadNames) {
        Matcher missing = MISSING_NAME.matcher(error);
        return missing.find()
                ? unreadNames.contains(missing.group(1))
                : error.matches("dhcpServers.*|.*\\.(hostnames|helper): .*");
    }

    private static String renumber(MatchResult entry, ListMultimap<String, Integer> places) {
        List<Integer> original = places.get(entry.group(1));
        int index = Integer.parseInt(entry.group(2));
        return entry.group(1) + "[" + (index < original.size() ? original.get(index) : index) + "]";
    }

    /** In quotes. */
    private Optional<String> nameOfEntry(String error) {
        Matcher owner = OWNER.matcher(error);
        if (!owner.lookingAt()) {
            return Optional.empty();
        }
        JsonNode list = file.tree.path(owner.group(1));
        JsonNode entry = list.isArray() && owner.group(2) != null ? list.path(Integer.parseInt(owner.group(2))) : list;
        return Optional.of(entry.path("name").asText("").strip())
                .filter(name -> !name.isEmpty())
                .map(SafeText::quoted);
    }
}
