package org.bulkhead.northbound.api;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.BeanDeserializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import lombok.RequiredArgsConstructor;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.Json;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Sets Jackson up to bind requests with {@link UserInput}'s readers, so that each refusal names its field and its cause. */
final class RequestBinder extends BeanDeserializerModifier {
    private static final ObjectMapper MAPPER = Json.newMapper()
            .setVisibility(PropertyAccessor.ALL, Visibility.NONE)
            .setVisibility(PropertyAccessor.FIELD, Visibility.NON_PRIVATE)
            .setDefaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.SKIP).withContentNulls(Nulls.FAIL))
            .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            .registerModule(scalars().setDeserializerModifier(new RequestBinder()));

    static <T> T bind(UserInput request, Class<T> type) {
        return bind(request, MAPPER.constructType(type));
    }

    static void findErrors(UserInput request, Class<?> type, InputErrors errors) {
        findErrors(request, MAPPER.constructType(type), errors);
    }

    /** Looks into a value only if it fails. Returns whether it is good. */
    private static boolean findErrors(UserInput value, JavaType type, InputErrors errors) {
        InputErrors first = new InputErrors();
        if (errors.isFull() || first.attempt(() -> bind(value.required(), type))) {
            return !errors.isFull();
        }
        int before = errors.messages().size();
        BeanDescription bean = MAPPER.getDeserializationConfig().introspect(type);
        if (type.isCollectionLikeType()) {
            value.list(Integer.MAX_VALUE, item -> findErrors(item, type.getContentType(), errors));
        } else if (value.node.isObject()
                && type.getRawClass().getName().startsWith("org.bulkhead.")
                && !type.isEnumType()
                && bean.findJsonValueAccessor() == null) {
            findErrorsInFields(value, bean.findProperties(), errors);
        }
        if (errors.messages().size() == before) {
            first.messages().forEach(errors::add);
        }
        return false;
    }

    private static void findErrorsInFields(UserInput object, List<BeanPropertyDefinition> fields, InputErrors errors) {
        object.unknownFields(Lists.transform(fields, BeanPropertyDefinition::getName))
                .takeWhile(any -> !errors.isFull())
                .forEach(refusal -> errors.add(refusal.getMessage()));
        for (BeanPropertyDefinition field : fields) {
            UserInput value = object.field(field.getName());
            Bounds bounds = field.getPrimaryMember().getAnnotation(Bounds.class);
            if (!errors.attempt(() -> StrictObject.checkPresenceAndSize(field, value)) || !value.isPresent()) {
                continue;
            }
            if (bounds == null || field.getPrimaryType().isCollectionLikeType()) {
                findErrors(value, field.getPrimaryType(), errors);
            } else {
                errors.attempt(() -> value.number(bounds.min(), bounds.max()));
            }
        }
    }

    private static <T> T bind(UserInput request, JavaType type) {
        try {
            return MAPPER.readerFor(type)
                    .withAttribute(SwitchNames.class, request.switchNames)
                    .readValue(request.node);
        } catch (ApiException e) {
            throw relocate(e, request.place);
        } catch (JsonMappingException e) {
            UserInput value = follow(request, e.getPath());
            if (e.getCause() instanceof ApiException) {
                throw relocate((ApiException) e.getCause(), value.place);
            }
            // A value's own class says what it expected.
            throw e instanceof ValueInstantiationException && e.getCause() instanceof IllegalArgumentException
                    ? value.isNot(e.getCause().getMessage())
                    : value.invalid("not of the expected type");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public JsonDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> reader) {
        return reader instanceof BeanDeserializer && bean.findJsonValueAccessor() == null
                ? new StrictObject(reader, bean.findProperties())
                : reader;
    }

    @Override
    @SuppressWarnings({"unchecked", "rawtypes"})
    public JsonDeserializer<?> modifyEnumDeserializer(
            DeserializationConfig config, JavaType type, BeanDescription bean, JsonDeserializer<?> reader) {
        return Scalar.of(input -> input.oneOf((Class) type.getRawClass()));
    }

    private static SimpleModule scalars() {
        Scalar<Integer> integer = new Scalar<>(
                (input, bounds) -> bounds == null
                        ? input.integer(0, Integer.MAX_VALUE)
                        : (int) input.number(bounds.min(), bounds.max()),
                null);
        Scalar<Long> number = new Scalar<>(
                (input, bounds) ->
                        bounds == null ? input.number(0, Long.MAX_VALUE) : input.number(bounds.min(), bounds.max()),
                null);
        return new SimpleModule()
                .addDeserializer(int.class, integer)
                .addDeserializer(Integer.class, integer)
                .addDeserializer(long.class, number)
                .addDeserializer(Long.class, number)
                .addDeserializer(boolean.class, Scalar.of(UserInput::bool))
                .addDeserializer(Boolean.class, Scalar.of(UserInput::bool))
                .addDeserializer(String.class, Scalar.of(UserInput::text))
                .addDeserializer(UserInput.class, Scalar.of(input -> input))
                .addDeserializer(IpAddress.class, Scalar.of(Addresses::address))
                .addDeserializer(IpPrefix.class, Scalar.of(Addresses::prefix))
                .addDeserializer(MacAddress.class, Scalar.of(Addresses::mac))
                .addDeserializer(DeviceId.class, Scalar.of(Addresses::switchId))
                .addDeserializer(VlanId.class, Scalar.of(Addresses::vlan))
                .addDeserializer(ConnectPoint.class, Scalar.of(Addresses::switchPort));
    }

    /** As the request spells it: a single value that stands for a list has no index. */
    private static UserInput follow(UserInput request, List<JsonMappingException.Reference> steps) {
        UserInput value = request;
        for (JsonMappingException.Reference step : steps) {
            if (step.getFieldName() != null) {
                value = value.field(step.getFieldName());
            } else if (value.node.isArray()) {
                value = value.item(step.getIndex());
            }
        }
        return value;
    }

    /** Puts the path to a value in front of a problem that was found within it. */
    private static ApiException relocate(ApiException problem, String path) {
        String within = problem.getMessage().startsWith(UserInput.BODY + ": ")
                ? problem.getMessage().substring(UserInput.BODY.length())
                : "." + problem.getMessage();
        return path.isEmpty() ? problem : ApiException.of(problem.code(), (path + within).replaceFirst("^\\.", ""));
    }

    @RequiredArgsConstructor
    private static final class Scalar<T> extends JsonDeserializer<T> implements ContextualDeserializer {
        private final BiFunction<UserInput, Bounds, T> reader;
        private final Bounds bounds;

        static <T> Scalar<T> of(Function<UserInput, T> reader) {
            return new Scalar<>((input, bounds) -> reader.apply(input), null);
        }

        @Override
        public JsonDeserializer<?> createContextual(DeserializationContext context, BeanProperty field) {
            return new Scalar<>(reader, field == null ? null : field.getAnnotation(Bounds.class));
        }

        @Override
        public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return reader.apply(
                    UserInput.of(context.readTree(in)).knowing((SwitchNames) context.getAttribute(SwitchNames.class)),
                    bounds);
        }
    }

    /** Refuses unknown fields, and the lack of required ones. */
    private static final class StrictObject extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;

        private final transient List<BeanPropertyDefinition> fields;

        StrictObject(JsonDeserializer<?> reader, List<BeanPropertyDefinition> fields) {
            super(reader);
            this.fields = fields;
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> reader) {
            return new StrictObject(reader, fields);
        }

        @Override
        public Object deserialize(JsonParser in, DeserializationContext context) throws IOException {
            JsonNode object = context.readTree(in);
            UserInput input = UserInput.of(object)
                    .withFields(
                            fields.stream().map(BeanPropertyDefinition::getName).toArray(String[]::new));
            fields.forEach(field -> checkPresenceAndSize(field, input.field(field.getName())));
            JsonParser again = object.traverse(MAPPER);
            again.nextToken();
            Object bound = getDelegatee().deserialize(again, context);
            if (bound instanceof Validated) {
                ((Validated) bound).validate(input);
            }
            return bound;
        }

        private static void checkPresenceAndSize(BeanPropertyDefinition field, UserInput value) {
            Bounds bounds = field.getPrimaryMember().getAnnotation(Bounds.class);
            if (field.getPrimaryType().isCollectionLikeType() && bounds != null) {
                if (value.list((int) bounds.max(), item -> item).size() < bounds.min()) {
                    throw value.invalid("at least one is required");
                }
            }
            if (field.isRequired()) {
                value.required();
            }
        }
    }
}
