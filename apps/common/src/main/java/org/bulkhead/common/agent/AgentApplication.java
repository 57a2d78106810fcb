package org.bulkhead.common.agent;

import com.google.common.collect.ImmutableSet;
import java.util.Set;
import javax.ws.rs.core.Application;
import org.bulkhead.common.rest.ErrorMapper;
import org.bulkhead.common.rest.LeaderRelay;

/** The routes that an app's agents call. They need a servlet of their own, outside ONOS's login. */
public abstract class AgentApplication extends Application {
    private final Set<Class<?>> classes;

    protected AgentApplication(Class<? extends AgentResource> resource) {
        classes = ImmutableSet.of(ErrorMapper.class, LeaderRelay.class, resource);
    }

    @Override
    public Set<Class<?>> getClasses() {
        return classes;
    }
}
