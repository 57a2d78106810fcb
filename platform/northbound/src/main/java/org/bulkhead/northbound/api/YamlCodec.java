package org.bulkhead.northbound.api;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Maps;
import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.SafeText;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * Turns YAML into the tree that JSON gives, and back. Every scalar stays text for {@link UserInput} to read, so that a
 * group named "no" does not become false, nor a MAC address a number in base 60.
 */
final class YamlCodec {
    static final int MAX_BYTES = 16 << 20;

    /** With each alias counted as all that it stands for. */
    private static final int MAX_VALUES = 2_000_000;
    /** The scanner's time grows with the square of a line's length. */
    private static final int MAX_LINE_BYTES = 1 << 20;

    private int values;

    private YamlCodec() {}

    static UserDocument read(byte[] bytes) {
        checkLineLengths(bytes);
        LoaderOptions limits = new LoaderOptions();
        limits.setCodePointLimit(MAX_BYTES);
        limits.setNestingDepthLimit(Json.MAX_DEPTH);
        limits.setMaxAliasesForCollections(MAX_VALUES);
        Node root;
        try {
            root = new Yaml(limits).compose(new UnicodeReader(new ByteArrayInputStream(bytes)));
        } catch (MarkedYAMLException e) {
            throw invalid(e.getProblemMark(), "not valid YAML: " + SafeText.printable(e.getProblem()));
        } catch (YAMLException e) {
            String cause = e.getCause() instanceof CharacterCodingException ? "save it as UTF-8" : e.getMessage();
            throw ApiException.invalid(UserInput.BODY, "not valid YAML: " + SafeText.printable(cause));
        }
        if (root == null) {
            throw ApiException.invalid(UserInput.BODY, "empty, where a YAML document is expected");
        }
        return new UserDocument(
                new YamlCodec().convert(root, 0),
                pointers -> Maps.toMap(pointers, pointer -> lineOf(root, JsonPointer.compile(pointer))));
    }

    static String write(JsonNode tree) {
        return new Yaml().dump(Json.decode(tree, Map.class));
    }

    private JsonNode convert(Node node, int depth) {
        if (depth > Json.MAX_DEPTH || ++values > MAX_VALUES) {
            throw invalid(
                    node.getStartMark(),
                    "with its aliases written out, it is nested deeper than " + Json.MAX_DEPTH + " or has over "
                            + MAX_VALUES + " values");
        }
        if (!node.getTag().startsWith(Tag.PREFIX)) {
            throw invalid(node.getStartMark(), "tags are not supported; put a text that begins with ! in quotes");
        }
        if (node instanceof MappingNode) {
            return convert((MappingNode) node, depth);
        }
        if (node instanceof SequenceNode) {
            ArrayNode list = JsonNodeFactory.instance.arrayNode();
            ((SequenceNode) node).getValue().forEach(item -> list.add(convert(item, depth + 1)));
            return list;
        }
        return node.getTag().equals(Tag.NULL)
                ? NullNode.getInstance()
                : TextNode.valueOf(((ScalarNode) node).getValue());
    }

    private JsonNode convert(MappingNode mapping, int depth) {
        ObjectNode object = Json.object();
        Set<String> written = new HashSet<>();
        for (NodeTuple field : mapping.getValue()) {
            Node key = field.getKeyNode();
            if (!(key instanceof ScalarNode) || !written.add(((ScalarNode) key).getValue())) {
                throw invalid(key.getStartMark(), "a field's name must be a text, and stand only once in its entry");
            }
            JsonNode value = convert(field.getValueNode(), depth + 1);
            if (key.getTag().equals(Tag.MERGE)) {
                (value.isArray() ? value : List.of(value)).forEach(defaults -> merge(defaults, object, key));
            } else {
                object.set(((ScalarNode) key).getValue(), value);
            }
        }
        return object;
    }

    private static void merge(JsonNode defaults, ObjectNode into, Node key) {
        if (!defaults.isObject()) {
            throw invalid(key.getStartMark(), "<< takes entries with fields");
        }
        defaults.fields().forEachRemaining(field -> {
            if (!into.has(field.getKey())) {
                into.set(field.getKey(), field.getValue());
            }
        });
    }

    private static int lineOf(Node node, JsonPointer rest) {
        if (!rest.matches() && node instanceof SequenceNode) {
            return lineOf(((SequenceNode) node).getValue().get(rest.getMatchingIndex()), rest.tail());
        }
        if (!rest.matches() && node instanceof MappingNode) {
            for (NodeTuple field : ((MappingNode) node).getValue()) {
                if (((ScalarNode) field.getKeyNode()).getValue().equals(rest.getMatchingProperty())) {
                    return lineOf(rest.tail().matches() ? field.getKeyNode() : field.getValueNode(), rest.tail());
                }
            }
        }
        return node.getStartMark().getLine() + 1;
    }

    private static void checkLineLengths(byte[] bytes) {
        int start = 0;
        for (int at = 0; at < bytes.length; at++) {
            start = bytes[at] == '\n' || bytes[at] == '\r' ? at : start;
            if (at - start > MAX_LINE_BYTES) {
                throw ApiException.tooLarge("body: a line is longer than the limit of " + MAX_LINE_BYTES + " bytes");
            }
        }
    }

    private static ApiException invalid(Mark mark, String cause) {
        return ApiException.invalid("body, line " + (mark.getLine() + 1) + " column " + (mark.getColumn() + 1), cause);
    }
}
