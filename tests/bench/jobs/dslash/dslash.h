/* Wilson's hopping term on a periodic four-dimensional lattice:

       out(x) = sum over mu of (1 - gamma_mu) U_mu(x) in(x + mu)
                             + (1 + gamma_mu) U_mu(x - mu)^dagger in(x - mu)

   Row s of gamma_mu, for s = 0 and 1, holds i to the power TURNS(mu, s) in column PARTNER(mu, s).
   Two spins therefore cross each link, and the other two follow from them. */
#define PARTNER(mu, s) ((mu) < 2 ? 3 - (s) : 2 + (s))
#define TURNS(mu, s) ((mu) == 0 ? 1 : (mu) == 1 ? 2 - 2 * (s) : (mu) == 2 ? 1 + 2 * (s) : 0)

/* Small whole numbers: the time is that of any other links, and every order of summing is exact. */
#define COMPONENT(site, k) ((noise(site, k) >> 28) - 8.0f)
#define SPINOR_FLOATS 24
#define LINK_FLOATS 18
