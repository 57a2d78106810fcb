/** A relying party of OpenID Connect: the code flow with PKCE, refreshing, and signing out. */
package org.bulkhead.oidc.api;
