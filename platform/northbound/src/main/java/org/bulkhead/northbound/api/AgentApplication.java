package org.bulkhead.northbound.api;

import com.google.common.collect.ImmutableSet;
import java.util.Set;
import javax.ws.rs.core.Application;
import org.bulkhead.northbound.relay.RestRelay;
import org.bulkhead.northbound.rest.ErrorMapper;
import org.bulkhead.northbound.rest.JsonBinding;

/** The routes that an app's agents call. They need a servlet of their own, outside ONOS's login. */
public abstract class AgentApplication extends Application {
    private final Set<Class<?>> classes;

    /** Each is an {@link AgentResource}. */
    protected AgentApplication(Class<?>... resources) {
        classes = ImmutableSet.<Class<?>>builder()
                .add(ErrorMapper.class, JsonBinding.class, RestRelay.class)
                .add(resources)
                .build();
    }

    @Override
    public Set<Class<?>> getClasses() {
        return classes;
    }
}
