package dev.assay.integration;

import java.net.URI;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;

/** Bedrock's clients, given everything that they would otherwise look for on the machine. */
final class Aws {
  private Aws() {}

  static BedrockRuntimeClient client(Setup setup) {
    return local(BedrockRuntimeClient.builder(), setup)
        .httpClientBuilder(ApacheHttpClient.builder())
        .build();
  }

  static BedrockRuntimeAsyncClient asyncClient(Setup setup) {
    return local(BedrockRuntimeAsyncClient.builder(), setup)
        .httpClientBuilder(NettyNioAsyncHttpClient.builder().protocol(Protocol.HTTP1_1))
        .build();
  }

  private static <B extends AwsClientBuilder<B, ?>> B local(B builder, Setup setup) {
    AwsCredentialsProvider credentials =
        () -> AwsBasicCredentials.create("dummy", setup.key().isEmpty() ? null : setup.key());
    return builder
        .endpointOverride(URI.create(setup.url()))
        .region(Region.US_EAST_1)
        .defaultsMode(DefaultsMode.STANDARD)
        .credentialsProvider(
            // A chain of one link, which fails for an empty key as the default chain does for none.
            AwsCredentialsProviderChain.of(credentials))
        .overrideConfiguration(
            config ->
                config
                    .defaultProfileFile(ProfileFile.aggregator().build())
                    .retryStrategy(retries -> retries.maxAttempts(setup.retries() + 1)));
  }
}
