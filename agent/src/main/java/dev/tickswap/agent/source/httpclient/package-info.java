/** The timeouts of {@code java.net.http.HttpClient}. */
@NullMarked
package dev.tickswap.agent.source.httpclient;

import org.jspecify.annotations.NullMarked;
