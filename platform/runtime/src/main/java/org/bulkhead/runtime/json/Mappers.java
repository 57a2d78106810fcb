package org.bulkhead.runtime.json;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.LRUMap;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.time.Instant;
import java.util.Locale;
import java.util.function.Function;
import org.bulkhead.runtime.api.Timestamp;
import org.onlab.packet.IpAddress;
import org.onlab.packet.IpPrefix;
import org.onlab.packet.MacAddress;
import org.onlab.packet.VlanId;
import org.onosproject.net.ConnectPoint;
import org.onosproject.net.DeviceId;

/** Jackson's set-up. An object's JSON is its fields that are not private. Addresses and ports are strings. */
public final class Mappers {
    /** For replies: enums as they print, times in ISO 8601, and null for no VLAN. */
    public static final ObjectMapper API = mapper(vlan -> vlan.equals(VlanId.NONE) ? null : vlan.toShort())
            .enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
            .setAnnotationIntrospector(new IsoTimestamps());

    /** For stored records and cluster messages: enums by name, and times in milliseconds. */
    public static final ObjectMapper STORAGE = mapper(VlanId::toShort)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    private Mappers() {}

    /** By default all mappers share two caches in Jackson's bundle, which would keep an app's classes after it has gone. */
    public static ObjectMapper blank() {
        return new ObjectMapper()
                .setTypeFactory(TypeFactory.defaultInstance().withCache(new LRUMap<>(16, 200)))
                .setAnnotationIntrospector(new JacksonAnnotationIntrospector());
    }

    private static ObjectMapper mapper(Function<VlanId, Object> vlans) {
        SimpleModule module = new SimpleModule();
        scalar(module, IpAddress.class, IpAddress::toString, IpAddress::valueOf);
        scalar(
                module,
                IpPrefix.class,
                Mappers::format,
                text -> text.contains("/")
                        ? IpPrefix.valueOf(text)
                        : IpAddress.valueOf(text).toIpPrefix());
        scalar(module, MacAddress.class, mac -> mac.toString().toLowerCase(Locale.ROOT), MacAddress::valueOf);
        scalar(module, DeviceId.class, DeviceId::toString, DeviceId::deviceId);
        scalar(module, ConnectPoint.class, ConnectPoint::toString, ConnectPoint::deviceConnectPoint);
        scalar(module, VlanId.class, vlans, id -> VlanId.vlanId(Short.parseShort(id)));
        return blank().enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .setVisibility(PropertyAccessor.ALL, Visibility.NONE)
                .setVisibility(PropertyAccessor.FIELD, Visibility.NON_PRIVATE)
                .setVisibility(PropertyAccessor.CREATOR, Visibility.NON_PRIVATE)
                .registerModules(new Jdk8Module(), module);
    }

    /** A single address is written without its length. */
    private static Object format(IpPrefix prefix) {
        return prefix.equals(prefix.address().toIpPrefix()) ? prefix.address() : prefix.toString();
    }

    private static <T> void scalar(
            SimpleModule module, Class<T> type, Function<T, Object> writer, Function<String, T> reader) {
        module.addSerializer(type, serializer(writer));
        module.addDeserializer(type, new JsonDeserializer<T>() {
            @Override
            public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
                return reader.apply(in.getText());
            }
        });
    }

    private static <T> JsonSerializer<T> serializer(Function<T, Object> writer) {
        return new JsonSerializer<>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                provider.defaultSerializeValue(writer.apply(value), out);
            }
        };
    }

    private static final class IsoTimestamps extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1L;

        @Override
        public Object findSerializer(Annotated member) {
            return member.hasAnnotation(Timestamp.class)
                    ? serializer((Long millis) -> millis == 0 || millis == Long.MAX_VALUE
                            ? null
                            : Instant.ofEpochMilli(millis).toString())
                    : super.findSerializer(member);
        }
    }
}
