package example.boot;

import java.util.Set;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Stands for a repository. */
@Component
class Catalog {
  private final Set<String> products;

  Catalog(@Value("${catalog.products}") Set<String> products) {
    this.products = products;
  }

  boolean has(String product) {
    return products.contains(product);
  }
}
