/** What every app runs on: its event loop and lifecycle, stored state, leadership, and calls between nodes. */
package org.bulkhead.runtime.api;
