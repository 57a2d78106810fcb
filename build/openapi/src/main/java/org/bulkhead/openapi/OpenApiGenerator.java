package org.bulkhead.openapi;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.swagger.converter.ModelConverter;
import io.swagger.converter.ModelConverterContext;
import io.swagger.converter.ModelConverters;
import io.swagger.jackson.ModelResolver;
import io.swagger.jaxrs.Reader;
import io.swagger.jaxrs.ext.AbstractSwaggerExtension;
import io.swagger.jaxrs.ext.SwaggerExtension;
import io.swagger.jaxrs.ext.SwaggerExtensions;
import io.swagger.models.Info;
import io.swagger.models.Model;
import io.swagger.models.ModelImpl;
import io.swagger.models.Operation;
import io.swagger.models.RefModel;
import io.swagger.models.Response;
import io.swagger.models.Swagger;
import io.swagger.models.parameters.QueryParameter;
import io.swagger.models.properties.ArrayProperty;
import io.swagger.models.properties.BooleanProperty;
import io.swagger.models.properties.DateTimeProperty;
import io.swagger.models.properties.IntegerProperty;
import io.swagger.models.properties.ObjectProperty;
import io.swagger.models.properties.Property;
import io.swagger.models.properties.StringProperty;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.ws.rs.core.Application;
import org.bulkhead.northbound.api.ErrorReply;
import org.bulkhead.northbound.api.Query;
import org.bulkhead.northbound.api.RequiresRole;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;
import org.bulkhead.runtime.api.Timestamp;
import org.bulkhead.runtime.json.Mappers;
import org.onlab.packet.VlanId;

/** Writes a bundle's OpenAPI document from its resources, during the build. It teaches Swagger's reader Bulkhead's conventions. */
public final class OpenApiGenerator extends AbstractSwaggerExtension {
    private final Swagger swagger = new Swagger();
    /** Put in at the end, since the reader fills in responses of its own after it has called this. */
    private final Map<Operation, Map<String, Response>> replies = new IdentityHashMap<>();

    /** Takes the file, the base path, the title, and the classes of the bundle's JAX-RS applications with spaces between them. */
    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        OpenApiGenerator generator = new OpenApiGenerator();
        ModelConverters.getInstance().addConverter(new ValueTypes());
        SwaggerExtensions.getExtensions().add(0, generator);
        Set<Class<?>> resources = new HashSet<>();
        for (String name : arguments[3].split(" ")) {
            resources.addAll(((Application) Class.forName(name).getConstructor().newInstance()).getClasses());
        }
        String about =
                "Reading needs the viewer role, and changing the admin role unless a route names another. A list's other parameters keep the rows whose field has that value.";
        Swagger swagger = new Reader(generator.swagger)
                .read(resources)
                .basePath(arguments[1])
                .info(new Info().title(arguments[2]).version("1").description(about));
        generator.define(ErrorReply.class);
        swagger.consumes("application/json")
                .produces("application/json")
                .getPaths()
                .values()
                .forEach(path -> path.getOperations().forEach(generator::finish));
        Path file = Path.of(arguments[0]);
        Files.createDirectories(file.getParent());
        io.swagger.util.Json.pretty().writeValue(file.toFile(), swagger);
    }

    @Override
    public void decorateOperation(Operation operation, Method method, Iterator<SwaggerExtension> chain) {
        if (method.getReturnType() == void.class) {
            replies.put(operation, Map.of("204", new Response().description("Done")));
        } else if (Collection.class.isAssignableFrom(method.getReturnType())
                || method.getReturnType() == Stream.class) {
            Type row = ((ParameterizedType) method.getGenericReturnType()).getActualTypeArguments()[0];
            Model page = new ModelImpl()
                    .type("object")
                    .property(method.getName(), new ArrayProperty(define(row)))
                    .property("more", new BooleanProperty());
            replies.put(
                    operation,
                    Map.of("200", new Response().description("One page").responseSchema(page)));
            addQuery(operation, Iterables.concat(List.of("q", "offset", "limit"), Json.fieldsOf(row)));
        }
        Optional.ofNullable(method.getAnnotation(RequiresRole.class))
                .ifPresent(role -> operation.description("Needs the " + role.value() + " role."));
        Optional.ofNullable(method.getAnnotation(Query.class))
                .ifPresent(query -> addQuery(operation, Json.fieldsOf(query.value())));
    }

    private Property define(Type type) {
        ModelConverters.getInstance().readAll(type).forEach(swagger::model);
        return ModelConverters.getInstance().readAsProperty(type);
    }

    private static void addQuery(Operation operation, Iterable<String> names) {
        for (String name : names) {
            if (operation.getParameters().stream()
                    .noneMatch(known -> known.getName().equals(name))) {
                operation.addParameter(new QueryParameter().name(name).type("string"));
            }
        }
    }

    private void finish(Operation operation) {
        Map<String, Response> responses = new TreeMap<>(replies.getOrDefault(operation, operation.getResponses()));
        // An operation holds its responses twice, and only addResponse writes both.
        operation.setResponses(null);
        operation.setResponsesObject(null);
        responses.forEach(operation::addResponse);
        operation.setConsumes(
                operation.getConsumes() == null || operation.getConsumes().contains("*/*")
                        ? null
                        : operation.getConsumes());
        operation.setProduces(
                operation.getProduces() == null || operation.getProduces().contains("*/*")
                        ? null
                        : operation.getProduces());
        Optional.ofNullable(operation.getResponses().get("default"))
                .ifPresent(success -> operation.addResponse("200", success));
        operation.addResponse(
                "default", new Response().description("A refusal").responseSchema(new RefModel("ErrorReply")));
    }
    /** The types that Bulkhead's JSON shows as plain values. */
    private static final class ValueTypes extends ModelResolver {
        ValueTypes() {
            super(Mappers.API.copy());
        }

        @Override
        public Property resolveProperty(
                Type type, ModelConverterContext context, Annotation[] annotations, Iterator<ModelConverter> chain) {
            JavaType java = _mapper.constructType(type);
            Class<?> raw = java.getRawClass();
            if (annotations != null && Stream.of(annotations).anyMatch(Timestamp.class::isInstance)) {
                return new DateTimeProperty();
            }
            if (raw == VlanId.class || raw == OptionalInt.class) {
                return new IntegerProperty();
            }
            if (raw.isEnum()) {
                return new StringProperty()
                        ._enum(Lists.transform(
                                List.of(raw.getEnumConstants()),
                                value -> Json.tree(value).asText()));
            }
            if (raw == UserInput.class || raw == InputStream.class || JsonNode.class.isAssignableFrom(raw)) {
                return new ObjectProperty();
            }
            return hasJsonValue(java) || raw.getName().matches("org\\.on(lab|osproject)\\..*")
                    ? new StringProperty()
                    : super.resolveProperty(type, context, annotations, chain);
        }

        private boolean hasJsonValue(JavaType type) {
            return _mapper.getSerializationConfig().introspect(type).findJsonValueAccessor() != null;
        }

        @Override
        public Model resolve(Type type, ModelConverterContext context, Iterator<ModelConverter> chain) {
            Class<?> raw = _mapper.constructType(type).getRawClass();
            return raw.getName().startsWith("org.bulkhead.") && !raw.isEnum() && raw != UserInput.class
                            || raw == Optional.class
                    ? super.resolve(type, context, chain)
                    : null;
        }
    }
}
