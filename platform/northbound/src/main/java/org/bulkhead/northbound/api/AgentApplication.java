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

    protected AgentApplication(Class<? extends AgentResource> resource) {
        classes = ImmutableSet.of(ErrorMapper.class, JsonBinding.class, RestRelay.class, resource);
    }

    @Override
    public Set<Class<?>> getClasses() {
        return classes;
    }
}
