package dev.assay.integration.springboot;

import dev.assay.Extractor;
import dev.assay.internal.schema.types.JavaSchema;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.PropertyValues;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.core.ResolvableType;

/**
 * Defines an extractor bean for each injection point that would otherwise fail. One bean that made
 * an extractor for any injection point would be simpler, but it would also turn up in the lists,
 * optionals and lookups of an application that defines its own.
 */
final class ExtractorRegistrar
    implements BeanFactoryPostProcessor, InstantiationAwareBeanPostProcessor {
  @SuppressWarnings("NullAway.Init") // The factory is post-processed before any bean is.
  private DefaultListableBeanFactory beans;

  @Override
  public void postProcessBeanFactory(ConfigurableListableBeanFactory factory) {
    beans = (DefaultListableBeanFactory) factory;
    for (String name : beans.getBeanDefinitionNames()) {
      InjectionPoints.ofBean(beans, name).forEach(point -> fill(point, name));
    }
  }

  /** Serves an object that is injected without being a bean, such as a test. */
  @Override
  public PropertyValues postProcessProperties(PropertyValues values, Object target, String name) {
    if (!beans.containsBeanDefinition(name)) {
      InjectionPoints.ofMembers(target.getClass()).forEach(point -> fill(point, name));
    }
    return values;
  }

  private synchronized void fill(DependencyDescriptor point, String owner) {
    var resolver = beans.getAutowireCandidateResolver();
    if (!resolver.isRequired(point)
        || resolver.hasQualifier(point)
        || resolver.getSuggestedValue(point) != null) {
      return;
    }
    RootBeanDefinition definition = definitionFor(point.getResolvableType());
    if (definition == null) {
      return;
    }
    String name = definition.getResolvableType().toString();
    if (candidates(point).allMatch(other -> other.equals(owner) || other.equals(name))) {
      JavaSchema.requireUnconstrained(InjectionPoints.annotatedType(point));
      if (!beans.containsBeanDefinition(name)) {
        // A bean of the application wins, such as one that is made from this one.
        definition.setFallback(true);
        beans.registerBeanDefinition(name, definition);
      }
    }
  }

  /** Includes beans declared as {@code Extractor<?>}, which Spring takes as a last resort. */
  private Stream<String> candidates(DependencyDescriptor point) {
    return Stream.of(
            BeanFactoryUtils.beanNamesForTypeIncludingAncestors(
                beans, Extractor.class, true, false))
        .filter(name -> beans.isAutowireCandidate(name, point.forFallbackMatch()));
  }

  /** Null unless the value is a class or a list of one; Spring then reports the missing bean. */
  private static @Nullable RootBeanDefinition definitionFor(ResolvableType extractor) {
    ResolvableType value = extractor.getGeneric();
    boolean isList = value.toClass() == List.class;
    Class<?> type = (isList ? value.getGeneric() : value).resolve();
    if (extractor.hasUnresolvableGenerics()
        || type == null
        || type.getTypeParameters().length > 0) {
      return null;
    }
    RootBeanDefinition definition = new RootBeanDefinition();
    definition.setTargetType(
        ResolvableType.forClassWithGenerics(
            Extractor.class,
            isList
                ? ResolvableType.forClassWithGenerics(List.class, type)
                : ResolvableType.forClass(type)));
    definition.setFactoryBeanName(AssayAutoConfiguration.FACTORY_BEAN);
    definition.setFactoryMethodName(isList ? "listOf" : "of");
    definition.getConstructorArgumentValues().addIndexedArgumentValue(0, type);
    definition.setLazyInit(true);
    return definition;
  }
}
