package dev.rowan.segments;

import dev.rowan.connectors.remote.S3Account;
import dev.rowan.connectors.remote.S3Folder;
import dev.rowan.connectors.source.InputSources;
import dev.rowan.connectors.source.Places;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.connectors.storage.DiskCache;
import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.connectors.storage.S3Storage;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.S3Location;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Where segments are kept, and where specs may read. */
@Configuration(proxyBeanMethods = false)
class StorageConfiguration {
    private static final String CACHE_MIB = "ROWAN_SEGMENT_CACHE_MIB";
    private static final String HADOOP_CONFIGURATION = "ROWAN_HADOOP_CONFIGURATION";
    private static final int DEFAULT_CACHE_MIB = 10 << 10;
    private static final int MAX_CACHE_MIB = 999_999_999;
    /** What a home holds of tables, and of other tasks' credentials. */
    private static final List<String> OWN_FILES = List.of(
            "segments", "segment-cache", "spill", "kafka", "postgres", "metadata.db", "metadata.db-wal");

    @Bean
    S3Account s3Account(Settings settings) {
        return new S3Account(settings.variables());
    }

    @Bean
    DeepStorage deepStorage(Settings settings, S3Account s3) throws IOException {
        S3Location objects = deepStorageOnS3(settings);
        if (objects == null) {
            return new FolderStorage(Path.of(settings.deepStorage()));
        }
        long cacheBytes = (long) settings.number(CACHE_MIB, DEFAULT_CACHE_MIB, MAX_CACHE_MIB) << 20;
        return new S3Storage(
                new S3Folder(s3, objects), new DiskCache(settings.home().resolve("segment-cache"), cacheBytes));
    }

    @Bean
    InputSources inputSources(Settings settings, S3Account s3, DeepStorage storage) {
        S3Location objects = deepStorageOnS3(settings);
        List<Path> ownFiles = new ArrayList<>(OWN_FILES.stream().map(settings.home()::resolve).toList());
        if (objects == null) {
            ownFiles.add(Path.of(settings.deepStorage()));
        }
        return new InputSources(new Places(
                settings.inputRoots(),
                ownFiles,
                new AllowedHosts(settings.list(AllowedHosts.SETTING)),
                s3,
                objects,
                settings.text(HADOOP_CONFIGURATION).orElse(null),
                settings.home().resolve("spill"))).withUploadsIn(storage);
    }

    private static @Nullable S3Location deepStorageOnS3(Settings settings) {
        try {
            return settings.deepStorage().contains("://") ? S3Location.parse(settings.deepStorage()) : null;
        } catch (RowanException e) {
            throw RowanException.invalid("%s must be a folder or an S3 URI. %s", Settings.DEEP_STORAGE, e.getMessage());
        }
    }
}
