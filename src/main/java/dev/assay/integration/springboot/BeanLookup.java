package dev.assay.integration.springboot;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.util.ClassUtils;

/** Chooses a bean as injection would, even among beans of unrelated types, and makes no other. */
record BeanLookup(ConfigurableListableBeanFactory factory) {
  static boolean hasClass(String name) {
    return ClassUtils.isPresent(name, BeanLookup.class.getClassLoader());
  }

  <B> Optional<B> one(Class<B> type) {
    return choose(namesOf(type), type.getSimpleName(), "").map(name -> factory.getBean(name, type));
  }

  /** The beans of this type that can be injected without a qualifier. */
  List<String> namesOf(Class<?> type) {
    return Stream.of(BeanFactoryUtils.beanNamesForTypeIncludingAncestors(factory, type))
        .filter(name -> definition(name).isAutowireCandidate())
        .filter(name -> definition(name).isDefaultCandidate())
        .toList();
  }

  /**
   * The only one of these beans, or the only primary one, or the only one that is no fallback.
   *
   * @param otherRemedy follows the advice to mark one as primary
   */
  Optional<String> choose(List<String> names, String kind, String otherRemedy) {
    if (names.size() < 2) {
      return names.stream().findFirst();
    }
    Optional<String> preferred =
        only(names, AbstractBeanDefinition::isPrimary)
            .or(() -> only(names, definition -> !definition.isFallback()));
    if (preferred.isEmpty()) {
      throw new IllegalStateException(
          "Assay cannot choose among the %s beans %s. Mark one as @Primary%s."
              .formatted(kind, String.join(", ", names), otherRemedy));
    }
    return preferred;
  }

  private Optional<String> only(List<String> names, Predicate<AbstractBeanDefinition> test) {
    List<String> passing = names.stream().filter(name -> test.test(definition(name))).toList();
    return passing.size() == 1 ? Optional.of(passing.get(0)) : Optional.empty();
  }

  private AbstractBeanDefinition definition(String name) {
    try {
      return (AbstractBeanDefinition) factory.getMergedBeanDefinition(name);
    } catch (NoSuchBeanDefinitionException registeredAsAnInstance) {
      return new RootBeanDefinition();
    }
  }
}
