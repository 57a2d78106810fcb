package org.bulkhead.common.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Option;
import org.bulkhead.common.Problem;
import org.bulkhead.common.json.Json;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;

/** Makes a command or completer anew on another node, with the options and arguments that Karaf gave it here. */
final class Replicas {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Replicas() {}

    static ObjectNode describe(Object original) {
        ObjectNode description = Json.object()
                .put("bundle", FrameworkUtil.getBundle(original.getClass()).getSymbolicName())
                .put("class", original.getClass().getName());
        ObjectNode values = description.putObject("values");
        try {
            for (Field field : typedFields(original.getClass())) {
                values.set(field.toString(), MAPPER.valueToTree(field.get(original)));
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return description;
    }

    static <T> T make(BundleContext bundles, JsonNode description, Class<T> kind) {
        String name = description.get("bundle").asText();
        Bundle bundle = Arrays.stream(bundles.getBundles())
                .filter(each -> name.equals(each.getSymbolicName()))
                .findAny()
                .orElseThrow(() -> Problem.unavailable("the app is not running on the leader; its log says why"));
        try {
            T replica = bundle.loadClass(description.get("class").asText())
                    .asSubclass(kind)
                    .getConstructor()
                    .newInstance();
            for (Field field : typedFields(replica.getClass())) {
                JsonNode value = description.get("values").get(field.toString());
                field.set(replica, MAPPER.convertValue(value, MAPPER.constructType(field.getGenericType())));
            }
            return replica;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<Field> typedFields(Class<?> type) {
        List<Field> fields = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(each -> Arrays.stream(each.getDeclaredFields()))
                .filter(field -> field.isAnnotationPresent(Option.class) || field.isAnnotationPresent(Argument.class))
                .collect(Collectors.toList());
        fields.forEach(field -> field.setAccessible(true));
        return fields;
    }
}
